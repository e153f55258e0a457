// Package broad finds which shapes are near each other. Box2D's tree does the
// balancing; the searches are ours, because Box2D's allocate at every node.
package broad

import (
	"github.com/ByteArena/box2d"

	"example.com/gameruntime/physics/internal/geom"
)

// Tree holds items of type T in boxes that are a little larger than asked for.
type Tree[T any] struct {
	tree  box2d.B2DynamicTree
	stack []int
	found []T
}

// New returns an empty tree.
func New[T any]() *Tree[T] { return &Tree[T]{tree: box2d.MakeB2DynamicTree()} }

func aabb(box geom.Box) box2d.B2AABB {
	return box2d.B2AABB{LowerBound: box.Min.B2(), UpperBound: box.Max.B2()}
}

// Add inserts an item and returns its leaf.
func (t *Tree[T]) Add(box geom.Box, item T) int { return t.tree.CreateProxy(aabb(box), item) }

// Remove deletes a leaf.
func (t *Tree[T]) Remove(leaf int) {
	t.tree.DestroyProxy(leaf)
	t.tree.M_nodes[leaf].UserData = nil
}

// Move gives a leaf new bounds, with room for more of the same travel. It
// reports whether the leaf's box had to change.
func (t *Tree[T]) Move(leaf int, box geom.Box, travel geom.Vec) bool {
	const stepsAhead = 4
	size := box.Size()
	// The box never shrinks, so a teleport must not stretch it.
	ahead := travel.Scale(stepsAhead).Limit(max(size.X, size.Y) / 2)
	return t.tree.MoveProxy(leaf, aabb(box), ahead.B2())
}

// Box returns the enlarged box of a leaf.
func (t *Tree[T]) Box(leaf int) geom.Box {
	box := &t.tree.M_nodes[leaf].Aabb
	return geom.Box{Min: geom.Vec(box.LowerBound), Max: geom.Vec(box.UpperBound)}
}

// Within returns the items whose boxes overlap box. The list lasts until the next search.
func (t *Tree[T]) Within(box geom.Box) []T { return t.search(box, nil) }

// Along returns the items whose boxes a segment crosses. The list lasts until the next search.
func (t *Tree[T]) Along(start, span geom.Vec) []T {
	return t.search(geom.BoxAt(start).With(start.Add(span)), func(box geom.Box) bool {
		_, _, crosses := box.Clip(start, span)
		return crosses
	})
}

func (t *Tree[T]) search(bounds geom.Box, accept func(geom.Box) bool) []T {
	clear(t.found)
	stack, found := t.stack[:0], t.found[:0]
	if t.tree.M_root != box2d.B2_nullNode {
		stack = append(stack, t.tree.M_root)
	}
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if box := t.Box(index); !box.Overlaps(bounds) || accept != nil && !accept(box) {
			continue
		}
		if node := &t.tree.M_nodes[index]; node.Child1 == box2d.B2_nullNode {
			found = append(found, node.UserData.(T))
		} else {
			stack = append(stack, node.Child1, node.Child2)
		}
	}
	t.stack, t.found = stack, found
	return found
}
