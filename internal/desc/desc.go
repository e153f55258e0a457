// Package desc holds the typed descriptions of a project's resources. Defold's
// text format, in its old and new dialects, and YAML all decode into them,
// with defaults filled in and old field names folded into the current ones.
package desc

import "example.com/gameruntime/internal/diag"

// Resource is a pointer to the description of one kind of file.
type Resource interface {
	// Extension is the file type without the dot, such as "sprite".
	Extension() string
}

// Ref names another file and remembers the line that did so.
type Ref struct {
	// Path starts at the project root, as in "/main/hero.go"; "" means none.
	Path string
	At   diag.Pos
}
