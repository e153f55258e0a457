package extension

// Value is something that Lua can be given: nil, a bool, an int, a float32 or
// float64, a string or []byte, a Vector3, a Hash, an *Object, a Script, or a
// table as a []Value, a map[string]Value or a Table.
type Value = any

// Table is a Lua table with keys of any type.
type Table []Entry

// Entry is one key of a Table and its value.
type Entry struct{ Key, Value Value }

// Vector3 is a vmath.vector3.
type Vector3 struct{ X, Y, Z float32 }

// Hash is what Lua's hash function returns.
type Hash uint64

// Object is Go data that Lua holds as opaque userdata.
type Object struct {
	// Type names the object in errors, and is checked by Arg.Object.
	Type string
	Data any
}

// Call is one call from Lua. It and its arguments last until the Body returns.
type Call interface {
	// Arg returns an argument, counted from 1. A missing one is nil.
	Arg(position int) Arg
	// Return adds results.
	Return(results ...Value)
	// Errorf leaves the Body with a Lua error.
	Errorf(format string, args ...any)
	// Script returns the running script instance, or nil if there is none.
	Script() Script
}

// Arg is an argument, or a field of one. A method that wants another type than
// it has leaves the Body with a Lua error that names the function and argument.
type Arg interface {
	// Type returns Lua's name for the type, or one such as "hash" or "vector3".
	Type() string
	IsNil() bool
	// Bool is false for nil and false, and true for all else.
	Bool() bool
	Number() float64
	// Int cuts a number to a whole one.
	Int() int
	Text() string
	// Bytes accepts a string or a buffer.
	Bytes() []byte
	// Hash accepts a hash, or a string to be hashed.
	Hash() Hash
	Vector3() Vector3
	// Field returns a field of a table. Every field of nil is nil.
	Field(name string) Arg
	// Items returns the elements of a list.
	Items() []Arg
	// Object returns the Data of an Object of the given Type.
	Object(typeName string) any
	// Callback keeps a function, to be called later.
	Callback() Callback
	// Script accepts the self of a script instance. It returns nil for one that was deleted.
	Script() Script
	// Errorf leaves the Body with a Lua error about this argument.
	Errorf(format string, args ...any)
}

// Callback is a Lua function that belongs to the script instance that passed it.
type Callback interface {
	// Call runs the function with its instance's self and then args, unless
	// the instance is gone. An error in it is logged.
	Call(args ...Value)
	// Release lets Lua collect the function, which is not called again.
	Release()
}

// Script is a script instance; Lua sees it as that instance's self.
type Script interface {
	// MakeCurrent lets the running code act as this instance, as in relative
	// addresses and go.* functions, until the engine's callback returns.
	MakeCurrent()
}
