package runtime

import "example.com/gameruntime/internal/transform"

// Transforms returns the world's transforms, for systems that draw from dense
// arrays of their own and cannot afford a visit to each object.
func (w *World) Transforms() *transform.Store { return w.transforms }

// Place returns the object's index in World.Transforms. Direct is false if the
// component is offset from its object, and so needs DrawnMatrix.
func (b *Base) Place() (index transform.Index, direct bool) {
	return b.Object.index, b.Slot.offset == nil
}
