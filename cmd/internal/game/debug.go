package game

import (
	"time"

	"example.com/gameruntime/luabind"
)

// Debugging says how a run serves a debugger.
type Debugging struct {
	Port int
	// Wait is how long the game's start is put off for an editor to connect.
	Wait time.Duration
}

// openDebugger starts the run's debugger, if it is to have one.
func (r *run) openDebugger() (err error) {
	if r.Debug == nil {
		return nil
	}
	if r.debugger, err = luabind.NewDebugger(r.Debug.Port, r.Debug.Wait, func() { r.interrupted.Store(true) }); err == nil {
		r.log.Infof("the debugger listens on %s", r.debugger.Address())
	}
	return err
}

// closeDebugger also frees a game that is stopped at a breakpoint.
func (r *run) closeDebugger() {
	if r.debugger != nil {
		r.debugger.Close()
	}
}

// wasHeld reports whether the last frame stood still in the debugger.
func (g *Game) wasHeld() bool { return g.debugger != nil && g.debugger.Held() }
