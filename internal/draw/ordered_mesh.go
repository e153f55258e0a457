package draw

import "example.com/gameruntime/internal/vmath"

// AddOrderedMesh submits a mesh in world space, as one draw call that takes
// its place among the items of Batch.AddOrdered.
func (s *Scene) AddOrderedMesh(state *State, mesh *Mesh, order uint32) {
	id := int32(len(s.batches))
	s.batches = append(s.batches, batch{state: *state, mesh: mesh, matrix: vmath.Identity})
	Batch{s, id}.AddOrdered(order, 0)
}
