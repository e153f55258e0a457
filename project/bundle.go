package project

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gameruntime/project/internal/builtins"
	"example.com/gameruntime/project/internal/format"
	"example.com/gameruntime/project/internal/library"
	"example.com/gameruntime/project/internal/tree"
)

// A bundle is the runtime's executable followed by a zip file. The zip file's
// comment, which ends the bundle, is the runtime's size and then bundleMark.
const (
	bundleMark        = "gameruntime bundle 1"
	bundleCommentSize = 8 + len(bundleMark)
	bundleFolder      = "game"
	bundleNotices     = "NOTICES.txt"
)

// Bundle writes one executable that holds a runtime, the game, its libraries
// and the text of the licence notices. It returns the paths of the game's
// files. The runtime may be a bundle, whose game is then left out.
func (p *Project) Bundle(to io.Writer, runtime *os.File, notices string) (paths []string, err error) {
	size, _, err := measureBundle(runtime)
	if err != nil {
		return nil, err
	}
	if _, err := io.Copy(to, io.NewSectionReader(runtime, 0, size)); err != nil {
		return nil, err
	}
	archive := zip.NewWriter(to)
	archive.SetOffset(size)
	add := func(name string, data []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if slices.Contains([]string{"png", "jpg", "jpeg", "ogg"}, format.Extension(name)) {
			header.Method = zip.Store
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(data)
		}
		return err
	}
	for _, file := range p.shippedFiles() {
		data, err := file.Read()
		if err == nil {
			err = add(bundleFolder+file.Path, data)
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, file.Path)
	}
	return paths, errors.Join(
		add(defaultFile, []byte(p.shippedSettings())),
		add(bundleNotices, []byte(notices)),
		archive.SetComment(string(binary.LittleEndian.AppendUint64(nil, uint64(size)))+bundleMark),
		archive.Close())
}

// shippedSettings keeps the dependencies, which say what extensions the game
// has, but not the credentials in their URLs.
func (p *Project) shippedSettings() string {
	text := p.Settings.Format(rootKey, dependenciesKey)
	for i, address := range p.Settings.List(dependenciesKey) {
		text += fmt.Sprintf("[project]\ndependencies#%d = %s\n", i, library.Redact(address.Text))
	}
	return text
}

// shippedFiles returns what the game refers to, what describes its extensions,
// the licences, and the Lua modules, whose names a script may compute.
func (p *Project) shippedFiles() []tree.File {
	s := p.newSurvey()
	s.start()
	for _, file := range s.files {
		name := strings.ToLower(path.Base(file.Path))
		if path.Ext(name) == ".lua" && !isTest(file.Path) || strings.HasPrefix(name, "license") || strings.HasPrefix(name, "licence") ||
			slices.Contains([]string{"ext.manifest", "ext.properties", "game.properties"}, name) {
			s.add(file, true)
		}
	}
	s.drain()
	var files []tree.File
	for _, entry := range s.sorted() {
		if entry.file.Layer.Folder != builtins.Folder {
			files = append(files, entry.file)
		}
	}
	return files
}

func isTest(file string) bool {
	file = strings.ToLower(file)
	return strings.HasSuffix(file, "_test.lua") || strings.HasPrefix(file, "/test/") || strings.HasPrefix(file, "/tests/")
}

// measureBundle returns the sizes of the runtime in an executable, and of all of it.
func measureBundle(executable *os.File) (runtime, whole int64, err error) {
	info, err := executable.Stat()
	if err != nil {
		return 0, 0, err
	}
	whole = info.Size()
	comment := make([]byte, bundleCommentSize)
	if _, err := executable.ReadAt(comment, whole-int64(len(comment))); err != nil || string(comment[8:]) != bundleMark {
		return whole, whole, nil
	}
	if size := binary.LittleEndian.Uint64(comment); size < uint64(whole) {
		return int64(size), whole, nil
	}
	return 0, 0, fmt.Errorf("the game in %s is corrupt", executable.Name())
}

// IsBundle reports whether a file ends as those of Bundle do.
func IsBundle(executable string) bool {
	if info, err := os.Stat(executable); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(executable)
	if err != nil {
		return false
	}
	defer file.Close()
	runtime, whole, err := measureBundle(file)
	return err != nil || runtime < whole
}

// Bundled reports whether the project is inside an executable, whose folder is then its Root.
func (p *Project) Bundled() bool { return p.bundled }

func openBundle(executable string, options Options) (*Project, error) {
	file, err := os.Open(executable)
	if err != nil {
		return nil, err
	}
	p := newProject(options)
	p.bundled, p.root, p.closers = true, filepath.Dir(executable), []io.Closer{file}
	p.file = filepath.Join(p.root, defaultFile)
	if err := p.mountBundle(file); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Project) mountBundle(executable *os.File) error {
	_, whole, err := measureBundle(executable)
	if err != nil {
		return err
	}
	var data []byte
	archive, err := zip.NewReader(executable, whole)
	if err == nil {
		data, err = tree.ReadAll(archive, defaultFile)
	}
	if err != nil {
		return fmt.Errorf("the game in %s is corrupt: %w", executable.Name(), err)
	}
	files, _ := fs.Sub(archive, bundleFolder) // fails only for a malformed name
	p.tree = append(p.tree, tree.Layer{FS: files})
	p.Settings, err = p.parseSettings(data)
	p.addDeclaredDefaults(p.Settings)
	return err
}
