package savefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// temporaryMark is in the name of a file that Write has not finished.
const temporaryMark = ".saving-"

// abandonedAfter is the age at which a temporary file is taken to be left by
// a crash, and not in use by another copy of the game.
const abandonedAfter = time.Minute

// Write replaces the file at path so that, whenever the process or the machine
// stops and however full the disk is, the old or the new content is there whole.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return about(path, errors.New("it is not an ordinary file"))
	}
	folder, prefix := filepath.Dir(path), "."+filepath.Base(path)+temporaryMark
	temporary, err := os.CreateTemp(folder, prefix)
	if err != nil {
		return about(path, err)
	}
	if err = fill(temporary, data, path); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		return errors.Join(about(path, err), os.Remove(temporary.Name()))
	}
	tidy(folder, prefix)
	return nil
}

// fill writes and closes file, which is to replace the one at path.
func fill(file *os.File, data []byte, path string) error {
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		return closeErr
	}
	return err
}

// tidy makes a rename in folder durable and removes what crashes left there.
// The save is already in place, so failures do not matter.
func tidy(folder, prefix string) {
	dir, err := os.Open(folder)
	if err != nil {
		return
	}
	defer dir.Close()
	_ = dir.Sync()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		leftover := filepath.Join(folder, name)
		if info, err := os.Lstat(leftover); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(leftover)
		}
	}
}

// about words err for the user, who knows nothing of the temporary file.
func about(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "cannot write", Path: path, Err: err}
}
