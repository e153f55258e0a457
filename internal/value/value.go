// Package value is the data that scripts and the engine exchange: properties,
// message payloads, save files, and the arguments and results of bindings.
package value

import (
	"math"

	"example.com/gameruntime/internal/hash"
	"example.com/gameruntime/internal/vmath"
)

// Kind is the type of a Value.
type Kind uint8

// Kinds up to KindTable are plain data. The rest belong to a Lua VM.
const (
	KindNil Kind = iota
	KindBool
	KindNumber
	KindString
	KindHash
	KindURL
	KindVector3
	KindVector4
	KindQuat
	KindMatrix4
	// KindTable is a *Table. Lua receives a fresh copy of it.
	KindTable
	// KindLuaTable is a table that lives in Lua.
	KindLuaTable
	KindFunction
	// KindObject is a Go value that Lua sees as userdata.
	KindObject
	// KindSelf is the self of a live script instance.
	KindSelf
	KindThread
	// KindUserdata is any other userdata.
	KindUserdata
)

var kindNames = [...]string{
	"nil", "boolean", "number", "string", "hash", "url", "vector3", "vector4", "quat", "matrix4",
	"table", "table", "function", "userdata", "self", "thread", "userdata",
}

func (k Kind) String() string { return kindNames[k] }

// Value is one dynamically typed value; the zero Value is nil. Only matrices
// allocate. An accessor for the wrong kind returns something meaningless,
// so check Kind first.
type Value struct {
	kind    Kind
	a, b, c uint64
	text    string
	ref     any
}

// Nil is the absent value.
var Nil Value

// Bool wraps a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, a: 1}
	}
	return Value{kind: KindBool}
}

// Number  wraps any Go number.
func Number[T ~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64](n T) Value {
	return Value{kind: KindNumber, a: math.Float64bits(float64(n))}
}

// String wraps a string of any bytes.
func String(s string) Value { return Value{kind: KindString, text: s} }

// Hash wraps a hash.
func Hash(h hash.Hash) Value { return Value{kind: KindHash, a: uint64(h)} }

// Address wraps a URL.
func Address(u URL) Value {
	return Value{kind: KindURL, a: uint64(u.Socket), b: uint64(u.Path), c: uint64(u.Fragment)}
}

// Vector3 wraps a vector.
func Vector3(v vmath.Vec3) Value { return Elements(KindVector3, v.Vec4(0)) }

// Vector4 wraps a vector.
func Vector4(v vmath.Vec4) Value { return Elements(KindVector4, v) }

// Quat wraps a rotation.
func Quat(q vmath.Quat) Value { return Elements(KindQuat, vmath.Vec4(q)) }

// Elements makes a vector3, vector4 or quat, as kind says.
func Elements(kind Kind, v vmath.Vec4) Value {
	pack := func(low, high float32) uint64 {
		return uint64(math.Float32bits(low)) | uint64(math.Float32bits(high))<<32
	}
	return Value{kind: kind, a: pack(v.X, v.Y), b: pack(v.Z, v.W)}
}

// Matrix4 wraps a copy of a matrix.
func Matrix4(m vmath.Mat4) Value { return Value{kind: KindMatrix4, ref: &m} }

// Foreign wraps something of a Lua VM, which alone gives id and ref a meaning.
func Foreign(kind Kind, id uint64, ref any) Value { return Value{kind: kind, a: id, ref: ref} }

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// IsNil reports whether v is absent.
func (v Value) IsNil() bool { return v.kind == KindNil }

// Truthy reports whether v is neither nil nor false. It works on every kind.
func (v Value) Truthy() bool { return v.kind > KindBool || v.a != 0 }

// Number  returns a number.
func (v Value) Number() float64 { return math.Float64frombits(v.a) }

// Float32 returns a number at the engine's precision.
func (v Value) Float32() float32 { return float32(v.Number()) }

// AtEnginePrecision rounds a number to float32, and leaves other kinds alone.
func (v Value) AtEnginePrecision() Value {
	if v.kind == KindNumber {
		return Number(v.Float32())
	}
	return v
}

// Text returns a string.
func (v Value) Text() string { return v.text }

// Hash returns a hash.
func (v Value) Hash() hash.Hash { return hash.Hash(v.a) }

// URL returns a URL.
func (v Value) URL() URL { return URL{hash.Hash(v.a), hash.Hash(v.b), hash.Hash(v.c)} }

// Vector3 returns the first three elements of a vector3, vector4 or quat.
func (v Value) Vector3() vmath.Vec3 { return v.Vector4().Vec3() }

// Vector4 returns the elements of a vector3, vector4 or quat.
func (v Value) Vector4() vmath.Vec4 {
	from := math.Float32frombits
	return vmath.Vec4{X: from(uint32(v.a)), Y: from(uint32(v.a >> 32)), Z: from(uint32(v.b)), W: from(uint32(v.b >> 32))}
}

// Quat returns a rotation.
func (v Value) Quat() vmath.Quat { return vmath.Quat(v.Vector4()) }

// Matrix4 returns a matrix.
func (v Value) Matrix4() vmath.Mat4 {
	if m, ok := v.ref.(*vmath.Mat4); ok {
		return *m
	}
	return vmath.Identity
}

// Table returns a table, or nil.
func (v Value) Table() *Table {
	t, _ := v.ref.(*Table)
	return t
}

// Foreign returns what was given to the function Foreign.
func (v Value) Foreign() (id uint64, ref any) { return v.a, v.ref }

// ElementCount returns 3 or 4 for vectors and quats, and 0 for other kinds.
func (k Kind) ElementCount() int {
	switch k {
	case KindVector3:
		return 3
	case KindVector4, KindQuat:
		return 4
	default:
		return 0
	}
}

// Equal compares plain data by value, and tables and the rest by identity.
func (v Value) Equal(other Value) bool {
	switch {
	case v.kind != other.kind:
		return false
	case v.kind == KindNumber:
		return v.Number() == other.Number()
	case v.kind.ElementCount() > 0:
		return v.Vector4() == other.Vector4()
	case v.kind == KindMatrix4:
		return v.Matrix4() == other.Matrix4()
	}
	return v == other
}

// Bit returns 1 or 0, which is how messages and some of Defold's functions spell a flag.
func Bit(on bool) Value {
	if on {
		return Number(1)
	}
	return Number(0)
}
