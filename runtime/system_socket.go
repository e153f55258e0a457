package runtime

import (
	"strconv"

	"example.com/gameruntime/internal/hash"
)

var (
	exitMessage        = hash.Of("exit")
	rebootMessage      = hash.Of("reboot")
	setUpdateFrequency = hash.Of("set_update_frequency")
)

// rebootArgs is how many arguments a reboot message carries.
const rebootArgs = 6

func (e *Engine) receiveSystem(m *Message) {
	switch m.ID {
	case exitMessage:
		e.End(Ending{Code: int(m.Payload.Get("code").Number())})
	case rebootMessage:
		ending := Ending{Reboot: true}
		for i := range rebootArgs {
			if arg := m.Payload.Get("arg" + strconv.Itoa(i+1)).Text(); arg != "" {
				ending.Args = append(ending.Args, arg)
			}
		}
		e.End(ending)
	case setUpdateFrequency:
		e.Time.pacer.SetHz(m.Payload.Get("frequency").Number())
	}
	for _, hook := range e.Hooks.System {
		hook(m)
	}
}
