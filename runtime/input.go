package runtime

import (
	"errors"
	"io/fs"
	"slices"

	"example.com/gameruntime/internal/asset"
	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/hash"
	"example.com/gameruntime/internal/input"
)

var bindingsKind = asset.Kind[input.Bindings]{Build: func(l *asset.Loader, path string) (*input.Bindings, error) {
	var described desc.InputBinding
	if err := l.Decode(desc.Ref{Path: path}, &described); err != nil {
		return nil, err
	}
	bindings := &input.Bindings{}
	for _, trigger := range described.Triggers {
		bindings.Bind(trigger.Input, hash.Of(trigger.Action))
	}
	return bindings, nil
}}

func (e *Engine) loadBindings() error {
	const setting = "input.game_binding"
	bindings, _, err := bindingsKind.Hold(e.Assets, e.Settings.Resource(setting))
	if err == nil {
		e.Input.Bindings = bindings
	} else if errors.Is(err, fs.ErrNotExist) && !e.Settings.IsSet(setting) {
		return nil // a game need not take input
	}
	return err
}

// noteEvents follows the window at once, and keeps the events for the next update.
func (e *Engine) noteEvents(events []input.Event) {
	e.events = append(e.events, events...)
	for i := range events {
		event := &events[i]
		if event.Kind == input.EventQuit {
			e.End(Ending{})
		} else if event.Kind == input.EventResize {
			e.Input.Viewport.Window = input.Size{Width: max(1, int(event.X)), Height: max(1, int(event.Y))}
		}
		for _, hook := range e.Hooks.Event {
			hook(event)
		}
	}
}

func (e *Engine) deliverInput(dt float32) {
	actions := e.Input.Map(e.events, dt)
	e.events = e.events[:0]
	for _, w := range e.worlds {
		w.Edges.Collect(&e.Input, w.stepping() && !e.Time.Virtual.Stopped())
	}
	for i := range actions {
		e.main.Input(&actions[i])
	}
}

func (w *World) stepping() bool {
	return w.Enabled() && w.Fixed.Running() && w.span.Scale > smallestScale
}

// Input sends an action down the focus stack, newest first, until an object
// consumes it. All components of that object still get it.
func (w *World) Input(action *input.Action) (consumed bool) {
	for i := len(w.focus) - 1; i >= 0 && !consumed; i-- {
		for _, component := range w.focus[i].components {
			if receiver, ok := component.(InputReceiver); ok && receiver.Input(action) {
				consumed = true
			}
		}
	}
	return consumed
}

func (o *Object) acquireFocus() {
	o.releaseFocus()
	o.world.focus, o.focused = append(o.world.focus, o), true
}

func (o *Object) releaseFocus() {
	if o.focused {
		o.world.focus, o.focused = slices.DeleteFunc(o.world.focus, func(other *Object) bool { return other == o }), false
	}
}
