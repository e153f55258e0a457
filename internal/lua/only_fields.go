package lua

import (
	"slices"

	"example.com/gameruntime/internal/spell"
)

// OnlyFields refuses a table with a key that is not among names, so that a
// misspelt option does not pass unnoticed. A nil argument has no keys.
func (a Arg) OnlyFields(names ...string) {
	if a.IsNil() {
		return
	}
	a.Each(func(key, _ Arg) {
		if name := key.Value.String(); !slices.Contains(names, name) {
			a.Errorf("unknown field %q%s", name, spell.Hint(name, names))
		}
	})
}
