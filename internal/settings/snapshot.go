package settings

import "example.com/gameruntime/internal/diag"

// Snapshot returns everything that is set, as a recording stores it.
func (s *Settings) Snapshot() map[string]string {
	snapshot := map[string]string{}
	for key, entry := range s.written {
		snapshot[key] = entry.text
	}
	return snapshot
}

// Restore replaces everything that is set with a snapshot, read from a file.
func (s *Settings) Restore(snapshot map[string]string, file string) {
	clear(s.written)
	for key, text := range snapshot {
		s.Set(key, text, diag.Pos{File: file})
	}
}
