// Package builtins holds the files that every project has under /builtins/.
package builtins

import (
	"embed"
	"io/fs"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomonobold"
)

// Folder is the name that projects know the files by.
const Folder = "builtins"

//go:embed files
var files embed.FS

// FS returns file systems whose roots together make the folder.
func FS() []fs.FS {
	own, _ := fs.Sub(files, "files") // fails only for a malformed name
	// Projects name Defold's typeface, which Go Mono Bold stands in for.
	return []fs.FS{own, fstest.MapFS{"fonts/vera_mo_bd.ttf": {Data: gomonobold.TTF}}}
}
