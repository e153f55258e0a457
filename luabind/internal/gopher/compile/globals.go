package compile

import (
	"cmp"
	"slices"

	glua "github.com/yuin/gopher-lua"
)

// Use is a place where a chunk names a global, or a field of one.
type Use struct {
	// Name is dotted, such as "go.set_position".
	Name string
	Line int
	// Called and Assigned say what is done with it. With neither it is only read.
	Called, Assigned bool
	// Argument is the first argument of a call, if that is all of a string literal.
	Argument string
}

// Globals lists the uses of globals in a compiled chunk, by line.
func (c *Chunk) Globals() []Use {
	var uses []Use
	for _, unit := range c.Units {
		uses = append(uses, unit.globals()...)
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(a.Line, b.Line) })
	return uses
}

// globals follows each global through the registers, for as long as the code runs straight on.
func (u *Unit) globals() []Use {
	var uses []Use
	// held has the index in uses of what each register holds.
	held := map[int]int{}
	// A value from before a jump's target may be either side of an and/or.
	ambiguous := u.choices()
	for pc, in := range u.Code {
		op, a := int(in.Op), int(in.A)
		if register, found := ambiguous[pc]; found {
			delete(held, register)
		}
		subject := a
		if op == glua.OP_GETTABLEKS {
			subject = int(in.B)
		}
		index, isHeld := held[subject]
		if writesA(op) || op == glua.OP_SETTABLEKS || op == glua.OP_SETTABLE {
			delete(held, a)
		}
		switch {
		case op == glua.OP_GETGLOBAL || op == glua.OP_SETGLOBAL:
			if op == glua.OP_GETGLOBAL {
				held[a] = len(uses)
			}
			uses = append(uses, Use{Name: u.Proto.Constants[in.B].String(), Line: u.Proto.DbgSourcePositions[pc], Assigned: op == glua.OP_SETGLOBAL})
		case !isHeld || subject < len(u.Locals(pc)):
		case op == glua.OP_GETTABLEKS:
			uses[index].Name += "." + u.text(pc, int(in.C))
			held[a] = index
		case op == glua.OP_SETTABLEKS:
			uses[index].Name += "." + u.text(pc, int(in.B))
			uses[index].Assigned = true
		case in.IsCall():
			uses[index].Called = true
			if register, found := ambiguous[pc]; in.B == 2 && (!found || register != a+1) {
				uses[index].Argument = u.text(pc, a+1)
			}
		}
	}
	return uses
}

// choices returns, for the end of each and/or, the register that holds its value.
func (u *Unit) choices() map[int]int {
	ends := map[int]int{}
	for pc, in := range u.Code {
		if int(in.Op) == glua.OP_TEST {
			ends[pc+2+int(u.Code[pc+1].B)] = int(in.A)
		}
	}
	return ends
}
