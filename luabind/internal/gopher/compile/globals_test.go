package compile

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/gameruntime/internal/diag"
)

func TestGlobals(t *testing.T) {
	chunk := &Chunk{Source: `local util = require "lib.util"
		function init(self) go.set_positon(vmath.vector3(), a.b or c) end
		local sound = sys sound.play(); (gui or other).get()
		go.extra = factory.STATUS_LOADED
		require(name or "default") require("a." .. name) list[1] = 2 text:upper()`}
	if err := Compile(chunk, nil); err != nil {
		t.Fatal(err)
	}
	want := []Use{
		{Name: "require", Line: 1, Called: true, Argument: "lib.util"},
		{Name: "init", Line: 2, Assigned: true},
		{Name: "go.set_positon", Line: 2, Called: true},
		{Name: "vmath.vector3", Line: 2, Called: true},
		{Name: "a.b", Line: 2},
		{Name: "c", Line: 2},
		{Name: "sys", Line: 3},
		{Name: "gui", Line: 3},
		{Name: "other", Line: 3},
		{Name: "go.extra", Line: 4, Assigned: true},
		{Name: "factory.STATUS_LOADED", Line: 4},
		{Name: "require", Line: 5, Called: true},
		{Name: "name", Line: 5},
		{Name: "require", Line: 5, Called: true},
		{Name: "name", Line: 5},
		{Name: "list", Line: 5},
		{Name: "text", Line: 5},
	}
	if difference := cmp.Diff(want, chunk.Globals()); difference != "" {
		t.Error(difference)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add("local a, b = ... for k, v in pairs {1, x = 'a\\x41', [[b]]} do a = a and k or -v .. 0x1p2 end return a:b(...)")
	f.Add("::top:: repeat local function f() goto top end until --[==[ ]==] 1e")
	f.Fuzz(func(t *testing.T, source string) {
		chunk := &Chunk{File: "/a.lua", Source: source}
		if err := Compile(chunk, nil); err == nil {
			chunk.Globals()
		} else if fault := diag.Split(err)[0]; fault.File != "/a.lua" || fault.Line < 1 {
			t.Errorf("%v has no place", err)
		}
	})
}
