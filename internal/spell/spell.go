// Package spell suggests the name that a user probably meant.
package spell

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to word, or "" when there are no
// candidates. Ties go to the first in alphabetical order.
func Nearest(word string, candidates []string) string {
	best, _ := nearest(word, candidates)
	return best
}

// Hint returns `; did you mean "x"?` when a candidate is close enough to
// word to be a likely slip, and "" otherwise.
func Hint(word string, candidates []string) string {
	best, distance := nearest(word, candidates)
	if best == "" || distance > max(2, len(word)/2) {
		return ""
	}
	return `; did you mean "` + best + `"?`
}

func nearest(word string, candidates []string) (best string, distance int) {
	const longestWord = 256 // the distance is quadratic in the length
	word = strings.ToLower(word[:min(len(word), longestWord)])
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		d := levenshtein.ComputeDistance(word, lower)
		if d == 2 && swapped(word, lower) {
			d = 1
		}
		if best == "" || d < distance || d == distance && candidate < best {
			best, distance = candidate, d
		}
	}
	return best, distance
}

// swapped reports whether two words differ by one exchange of neighbouring
// letters, which is one slip of the fingers.
func swapped(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
