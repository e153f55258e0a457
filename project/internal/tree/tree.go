// Package tree joins a project's folder, its libraries and the built-in files
// into the one tree that resource paths name.
package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 256 << 20

// Layer is one source of files.
type Layer struct {
	FS fs.FS
	// Folder is the top folder that FS stands for, or "" for the whole tree.
	Folder string
}

// Tree is layers of files. Of two with one path, that of the earlier layer counts.
type Tree []Layer

// File is a file that exists.
type File struct {
	// Path is the resource path, in the letter case that the file has.
	Path  string
	Layer *Layer
}

// Name returns the file's name in its layer's file system.
func (f File) Name() string { return strings.TrimPrefix(f.Path[1+len(f.Layer.Folder):], "/") }

// Fold returns what paths have in common when Windows or macOS takes them for the same.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// Clean returns a path from the root that cannot leave it.
func Clean(name string) string { return path.Join("/", strings.ReplaceAll(name, `\`, "/")) }

// Find returns the first of some clean paths that exists, or else the first
// that does in another letter case. With none, the error is fs.ErrNotExist.
func (t Tree) Find(paths ...string) (File, error) {
	for _, find := range []func(*Layer, string) (File, error){(*Layer).find, (*Layer).findFolded} {
		for i := range t {
			for _, name := range paths {
				if file, err := find(&t[i], name); !errors.Is(err, fs.ErrNotExist) {
					return file, err
				}
			}
		}
	}
	return File{}, fs.ErrNotExist
}

func (l *Layer) find(name string) (File, error) {
	file := File{name, l}
	if l.Folder != "" && !strings.HasPrefix(name, "/"+l.Folder+"/") {
		return File{}, fs.ErrNotExist
	}
	info, err := fs.Stat(l.FS, file.Name())
	switch {
	case errors.Is(err, fs.ErrPermission):
		return File{}, fmt.Errorf("cannot read %s: %w", name, cause(err))
	case err != nil || info.IsDir():
		return File{}, fs.ErrNotExist
	case !info.Mode().IsRegular():
		return File{}, fmt.Errorf("%s is not an ordinary file", name)
	}
	return file, nil
}

func (l *Layer) findFolded(name string) (File, error) {
	parts := strings.Split(Fold(name), "/")[1:]
	if l.Folder != "" {
		if parts[0] != Fold(l.Folder) {
			return File{}, fs.ErrNotExist
		}
		parts = parts[1:]
	}
	matches := []string{"."}
	for _, part := range parts {
		var deeper []string
		for _, folder := range matches {
			entries, _ := fs.ReadDir(l.FS, folder) // what cannot be listed has no match
			for _, entry := range entries {
				if Fold(entry.Name()) == part {
					deeper = append(deeper, path.Join(folder, entry.Name()))
				}
			}
		}
		matches = deeper
	}
	switch len(matches) {
	case 0:
		return File{}, fs.ErrNotExist
	case 1:
		return l.find(path.Join("/", l.Folder, matches[0]))
	}
	return File{}, fmt.Errorf("%s could be %s or %s; write its letter case exactly", name, matches[0], matches[1])
}

// Read returns a file's bytes.
func (f File) Read() ([]byte, error) {
	data, err := ReadAll(f.Layer.FS, f.Name())
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", f.Path, err)
	case bytes.HasPrefix(data, []byte("version https://git-lfs.")):
		return nil, fmt.Errorf(`%s is a Git LFS pointer in place of the file; run "git lfs pull"`, f.Path)
	}
	return data, nil
}

// ReadAll is fs.ReadFile within MaxFileSize, and its errors do not repeat the name.
func ReadAll(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		return nil, cause(err)
	case info.Size() > MaxFileSize || info.Size() < 0:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	// Reading on to the end makes a zip file verify its checksum.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, MaxFileSize+1))
	return data.Bytes(), cause(err)
}

func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// Files returns the files of all layers, sorted by path. It leaves out hidden
// files and folders, and the paths that skip returns true for.
func (t Tree) Files(skip func(path string) bool) []File {
	var files []File
	for i := range t {
		Walk(t[i].FS, ".", func(name string, isFolder bool) bool {
			file := File{path.Join("/", t[i].Folder, name), &t[i]}
			wanted := !skip(file.Path)
			if wanted && !isFolder {
				files = append(files, file)
			}
			return wanted
		})
	}
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path })
}

// Walk visits a file, or a folder and then, if visit returns true, what is in
// it and not hidden. Unlike fs.WalkDir it follows links, but never in a circle.
func Walk(files fs.FS, name string, visit func(name string, isFolder bool) bool) {
	var walk func(name string, above []fs.FileInfo)
	walk = func(name string, above []fs.FileInfo) {
		info, err := fs.Stat(files, name)
		if err != nil || !info.IsDir() && !info.Mode().IsRegular() ||
			slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return
		}
		if !visit(name, info.IsDir()) || !info.IsDir() {
			return
		}
		entries, _ := fs.ReadDir(files, name) // what cannot be listed has no files
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") {
				walk(path.Join(name, entry.Name()), append(above, info))
			}
		}
	}
	walk(name, nil)
}
