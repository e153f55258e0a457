// Package overlay draws what the runtime itself has to say over a game: a
// banner of errors, and a panel of figures. It also has their keys.
package overlay

import (
	"example.com/gameruntime/internal/draw"
	"example.com/gameruntime/runtime"
)

// Overlay is the banner and the panel of one game.
type Overlay struct {
	// Errors and Notices make up the banner, which shows while there are any.
	Errors, Notices []string
	// Restart is called when its key is pressed.
	Restart func()

	engine  *runtime.Engine
	painter painter
	keys    keys
	meter   meter
	shown   bool
}

// Of returns the overlay of an engine.
func Of(engine *runtime.Engine) *Overlay {
	o := runtime.Shared[Overlay](engine)
	o.engine = engine
	return o
}

// It is a system of the bootstrap world, which is how it gets to draw.
var _ = runtime.Register(&runtime.ComponentType{
	Name: "overlay", Priority: 10000,
	NewSystem: func(w *runtime.World) runtime.System {
		if len(w.Engine().Worlds()) > 0 {
			return nil
		}
		return Of(w.Engine())
	},
})

// Draw implements runtime.Drawer.
func (o *Overlay) Draw(scene *draw.Scene) {
	if !o.shown && len(o.Errors)+len(o.Notices) == 0 || !o.painter.begin(o.engine) {
		return
	}
	const mostErrors = 3
	for _, text := range o.Errors[:min(len(o.Errors), mostErrors)] {
		o.painter.add(text, errorStyle)
	}
	if len(o.Errors) > mostErrors {
		o.painter.add("The console has more errors.", errorStyle)
	}
	for _, text := range o.Notices {
		o.painter.add(text, noticeStyle)
	}
	if o.shown {
		o.painter.add(o.meter.read(o.engine)+o.help(), panelStyle)
	}
	o.painter.submit(scene)
}
