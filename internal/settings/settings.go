// Package settings holds the values of game.project, with Defold's defaults.
package settings

import (
	"strconv"

	"example.com/gameruntime/internal/diag"
)

// Settings maps "section.key" to text. The settings that the engine reads are
// checked when the project opens, so their getters cannot fail.
type Settings struct {
	written map[string]written
}

type written struct {
	text string
	at   diag.Pos
}

// New returns settings with nothing set.
func New() *Settings { return &Settings{written: map[string]written{}} }

// Set gives a key a value, written at a place.
func (s *Settings) Set(key, text string, at diag.Pos) { s.written[key] = written{text, at} }

// IsSet reports whether the file or the command line names the key.
func (s *Settings) IsSet(key string) bool {
	_, ok := s.written[key]
	return ok
}

// At returns where a key was set.
func (s *Settings) At(key string) diag.Pos { return s.written[key].at }

// Lookup returns a key's value or its default.
func (s *Settings) Lookup(key string) (string, bool) {
	entry, ok := s.written[key]
	return entry.text, ok
}

// Text returns a key's value, its default, or "".
func (s *Settings) Text(key string) string {
	text, _ := s.Lookup(key)
	return text
}

// Float returns a numeric setting.
func (s *Settings) Float(key string) float64 {
	n, _ := strconv.ParseFloat(s.Text(key), 64)
	return n
}

// Int returns a numeric setting cut to a whole number.
func (s *Settings) Int(key string) int { return int(s.Float(key)) }

// Bool returns a setting that is 1 or 0.
func (s *Settings) Bool(key string) bool { return s.Text(key) == "1" }
