package luabind

import (
	"slices"

	"example.com/gameruntime/runtime"
)

// errands are what a game waits for, such as HTTP responses. Each is asked at
// the start of every frame whether it is done.
type errands struct{ waiting []func() (done bool) }

var _ = onNewGame(func(s *Scripts) {
	hooks := &s.config.Engine.Hooks
	hooks.BeforeUpdate = append(hooks.BeforeUpdate, runtime.Shared[errands](s.config.Engine).run)
})

// eachFrameUntil calls step from the next frame on, until it reports being done.
func (h *host) eachFrameUntil(step func() (done bool)) {
	e := runtime.Shared[errands](h.Engine)
	e.waiting = append(e.waiting, step)
}

func (e *errands) run() {
	due, kept := len(e.waiting), 0
	for i := range due { // a step may add more
		if step := e.waiting[i]; !step() {
			e.waiting[kept] = step
			kept++
		}
	}
	e.waiting = slices.Delete(e.waiting, kept, due)
}
