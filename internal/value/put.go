package value

import (
	"cmp"
	"math"
	"slices"
)

// Put adds an entry with a key of any kind. Unless the keys 1, 2, 3 and so on
// come in order, call Settle after the last one.
func (t *Table) Put(key, v Value) {
	if t.isNextIndex(key) {
		t.Items = append(t.Items, v)
	} else {
		t.Entries = append(t.Entries, Entry{key, v})
	}
}

// Settle moves the entries that continue Items into it.
func (t *Table) Settle() {
	if !slices.ContainsFunc(t.Entries, func(e Entry) bool { return t.isNextIndex(e.Key) }) {
		return
	}
	listed := float64(len(t.Items))
	rank := func(key Value) float64 {
		if key.kind == KindNumber && key.Number() > listed {
			return key.Number()
		}
		return math.Inf(1)
	}
	entries := t.Entries
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(rank(a.Key), rank(b.Key)) })
	t.Entries = entries[:0]
	for _, entry := range entries {
		t.Put(entry.Key, entry.Value)
	}
}

func (t *Table) isNextIndex(key Value) bool {
	return key.kind == KindNumber && key.Number() == float64(len(t.Items)+1)
}
