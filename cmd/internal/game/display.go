package game

import (
	"errors"

	"example.com/gameruntime/internal/input"
	"example.com/gameruntime/internal/platform"
	"example.com/gameruntime/internal/window"
)

// display is where a game's frames go: a window, a screenshot, or nowhere.
type display struct {
	// window is nil for a headless game and a server.
	window   platform.Window
	controls window.Window
	size     input.Size
	// vsync is the swap interval that the game asks for, whether or not the driver grants it.
	vsync int
}

func openDisplay(g *Game) (*display, error) {
	s := g.Project.Settings
	d := &display{size: g.Engine.Window()}
	if g.Headless || g.Server {
		d.controls = window.NewHeadless(d.size.Width, d.size.Height)
		return d, nil
	}
	options := platform.Options{
		Title: s.Text("project.title"), Width: d.size.Width, Height: d.size.Height,
		FullScreen: s.Bool("display.fullscreen"), HighDPI: s.Bool("display.high_dpi"), Samples: s.Int("display.samples"),
	}
	if s.Bool("display.vsync") {
		options.SwapInterval = s.Int("display.swap_interval")
	}
	var err error
	if d.window, err = platform.Open(options); err != nil {
		return nil, err
	}
	g.onClose = append(g.onClose, d.window.Close)
	d.controls, d.vsync = d.window, options.SwapInterval
	d.size.Width, d.size.Height = d.window.DrawableSize()
	return d, nil
}

// present shows the frame that was just drawn.
func (d *display) present() {
	if d.window != nil {
		d.window.Swap()
	}
}

// saveScreenshot writes the last frame to Options.Screenshot. It runs before any final.
func (g *Game) saveScreenshot() error { return errors.ErrUnsupported }

// drawCalls returns how many draw calls the last frame made.
func (g *Game) drawCalls() int { return 0 }
