package luabind

import "example.com/gameruntime/luabind/internal/gopher/compile"

// GlobalUse is a place where a script names a global or a field of one, which
// no local hides. A literal require has the Name "require" and the module as
// its Argument.
type GlobalUse = compile.Use

// Globals compiles a script without running it, and lists its uses of globals
// by line. The error is the script's first syntax error, as a *diag.Error.
func Globals(source []byte, file string) ([]GlobalUse, error) {
	chunk := &compile.Chunk{File: file, Source: string(source)}
	if err := compile.Compile(chunk, nil); err != nil {
		return nil, err
	}
	return chunk.Globals(), nil
}
