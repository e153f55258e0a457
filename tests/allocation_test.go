//go:build cgo

package tests

import "testing"

// This runs on LuaJIT, where the values of the render script are not on Go's heap.
func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, scene := range []string{"sprites", "still"} {
		r := copyProject(t, "bench/"+scene).report("--vm", "luajit", "--frames", "2000", "--config", "bench.count=8")
		if len(r.Errors) > 0 || r.Allocations > 0.5 {
			t.Errorf("%s: %+v", scene, r)
		}
	}
}
