package asset

// Follow gives a live value the fresh one from its file, if a reload changed
// that. Otherwise the live value, which a script may have set, stays.
func Follow[T comparable](live *T, old, fresh T) {
	if old != fresh {
		*live = fresh
	}
}
