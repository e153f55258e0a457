package game

import (
	"io"
	"strings"
	"sync"
	"testing"

	"example.com/gameruntime/internal/clock"
	"example.com/gameruntime/internal/diag"
	"example.com/gameruntime/luabind"
	"example.com/gameruntime/runtime"
)

// playChurn plays a game that uses every kind of component, and returns its last state.
func playChurn(t *testing.T, vm string) (state runtime.StateHash) {
	var faults strings.Builder
	log := diag.NewLog(&faults)
	options := Options{Path: "../../../tests/churn", VM: vm, Headless: true, Stdout: io.Discard, SaveHome: t.TempDir()}
	p, err := OpenProject(options, log)
	if err != nil {
		t.Error(err)
		return 0
	}
	g, err := New(p, options, log, nil)
	if err != nil {
		t.Error(err)
		return 0
	}
	defer g.Close()
	defer g.Engine.Stop()
	if err = g.Start(g.Engine.Window()); err == nil {
		for range 300 {
			g.Frame(clock.Second/60, nil)
		}
	}
	if err != nil || faults.Len() > 0 {
		t.Errorf("%v\n%s", err, &faults)
	}
	return g.Engine.StateHash()
}

// "make race" runs this under the race detector.
func TestTwoGamesInOneProcessShareNothing(t *testing.T) {
	vms := []string{"gopher"}
	if luabind.Allocator("luajit") != nil {
		vms = append(vms, "luajit")
	}
	for _, vm := range vms {
		alone := playChurn(t, vm)
		var group sync.WaitGroup
		for range 2 {
			group.Go(func() {
				if state := playChurn(t, vm); state != alone {
					t.Errorf("%s: the state is %x beside another game, and %x alone", vm, state, alone)
				}
			})
		}
		group.Wait()
	}
}
