package runtime

import "time"

// Stage is one pass over a world's systems.
type Stage uint8

// The first five make up a fixed step.
const (
	StageFixedFirst Stage = iota
	StageFixedPreUpdate
	StageFixedUpdate
	StageFixedPostUpdate
	StageFixedLast
	StageUpdate
	StageLateUpdate
	StageCount
)

// String returns the name of the stage's script callback.
func (s Stage) String() string {
	return [...]string{
		"fixed_first", "fixed_pre_update", "fixed_update", "fixed_post_update", "fixed_last", "update", "late_update",
	}[s]
}

// worldSystem is a system with its passes looked up once.
type worldSystem struct {
	kind   *ComponentType
	state  System
	passes [StageCount]func(dt float32)
}

func newWorldSystem(kind *ComponentType, w *World) worldSystem {
	system := worldSystem{kind: kind}
	if kind.NewSystem != nil {
		system.state = kind.NewSystem(w)
	}
	if s, ok := system.state.(FixedStager); ok {
		for stage := StageFixedFirst; stage <= StageFixedLast; stage++ {
			system.passes[stage] = func(dt float32) { s.RunStage(stage, dt) }
		}
	}
	if s, ok := system.state.(FixedUpdater); ok {
		system.passes[StageFixedUpdate] = s.FixedUpdate
	}
	if s, ok := system.state.(Updater); ok {
		system.passes[StageUpdate] = s.Update
	}
	if s, ok := system.state.(LateUpdater); ok {
		system.passes[StageLateUpdate] = s.LateUpdate
	}
	return system
}

func (w *World) wantsStage(stage Stage) bool {
	for i := range w.systems {
		if s, ok := w.systems[i].state.(FixedStager); ok && s.WantsStage(stage) {
			return true
		}
	}
	return false
}

// Phase is a part of the frame that is timed. Proxied worlds count as PhaseUpdate.
type Phase uint8

// The phases, in the order that they run.
const (
	phaseNone Phase = iota
	PhaseInput
	PhaseFixedUpdate
	PhaseUpdate
	PhaseLateUpdate
	PhaseRender
	PhasePostUpdate
	PhaseCount
)

func (p Phase) String() string {
	return [...]string{"", "input", "fixed_update", "update", "late_update", "render", "post_update"}[p]
}

// PhaseTimes is the wall time spent in each phase.
type PhaseTimes [PhaseCount]time.Duration

type stopwatch struct {
	phase  Phase
	since  time.Time
	totals PhaseTimes
}

// Tracer is told when each nested piece of work begins and ends.
type Tracer interface {
	Begin(name string)
	Finish()
}

// Begin tells the tracer, if there is one, that a piece of work starts.
func (e *Engine) Begin(name string) {
	if e.Tracer != nil {
		e.Tracer.Begin(name)
	}
}

// Finish ends the work of the last Begin.
func (e *Engine) Finish() {
	if e.Tracer != nil {
		e.Tracer.Finish()
	}
}

// PhaseTimes returns the totals since the engine started.
func (e *Engine) PhaseTimes() PhaseTimes { return e.stopwatch.totals }

func (e *Engine) enter(phase Phase) {
	watch, now := &e.stopwatch, time.Now()
	if watch.phase != phaseNone {
		watch.totals[watch.phase] += now.Sub(watch.since)
		e.Finish()
	}
	if watch.phase, watch.since = phase, now; phase != phaseNone {
		e.Begin(phase.String())
	}
}
