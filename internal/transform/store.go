package transform

import (
	"encoding/binary"
	"math/bits"

	"example.com/gameruntime/internal/vmath"
)

// Index is an object's slot in a Store.
type Index int32

// None is the Index of no object.
const None Index = -1

// The readers of a dirty byte.
const (
	worldBit  = 1 // the world matrix is out of date
	motionBit = 2 // the write is not yet sorted into step motion or a jump
)

// links ties an object into the hierarchy.
type links struct{ parent, firstChild, next, previous Index }

var unlinked = links{None, None, None, None}

// Store holds the transforms of one world.
type Store struct {
	allocator Allocator
	chunks    []*Chunk
	worlds    []vmath.Mat4
	links     []links
	free      []Index
	motion
}

// NewStore returns an empty store whose objects start in the given mode.
func NewStore(allocator Allocator, mode Mode) *Store {
	s := &Store{allocator: allocator, motion: motion{defaultMode: mode, step: 1}}
	if mode != Exact {
		s.startTracking()
	}
	return s
}

// Close gives the chunks back to the allocator.
func (s *Store) Close() {
	if s.allocator != nil {
		for _, chunk := range s.chunks {
			s.allocator.FreeChunk(chunk)
		}
	}
	*s = Store{}
}

// Add stores a parentless transform. Its world matrix is ready at once.
func (s *Store) Add(local vmath.Transform) Index {
	var i Index
	if last := len(s.free) - 1; last >= 0 {
		i, s.free = s.free[last], s.free[:last]
	} else {
		i = s.grow()
	}
	*s.Ref(i).Local = local
	s.worlds[i].Compose(&local)
	s.beginMotion(i)
	return i
}

func (s *Store) grow() Index {
	i := Index(len(s.links))
	if i%ChunkSize == 0 && s.allocator != nil {
		s.chunks = append(s.chunks, s.allocator.NewChunk())
	} else if i%ChunkSize == 0 {
		s.chunks = append(s.chunks, new(Chunk))
	}
	s.worlds = append(s.worlds, vmath.Identity)
	s.links = append(s.links, unlinked)
	return i
}

// Remove frees a slot. Its children move to its parent and, as in Defold, keep
// their local transforms.
func (s *Store) Remove(i Index) {
	for s.links[i].firstChild != None {
		s.SetParent(s.links[i].firstChild, s.links[i].parent)
	}
	s.unlink(i)
	*s.Ref(i).Dirty = 0
	s.free = append(s.free, i)
}

// Ref returns where an object's local transform lives.
func (s *Store) Ref(i Index) Ref {
	chunk, slot := s.chunks[uint32(i)/ChunkSize], uint32(i)%ChunkSize
	return Ref{&chunk.Locals[slot], &chunk.Dirty[slot]}
}

// World returns the world matrix as of the last Refresh. The pointer is good
// until the next Add.
func (s *Store) World(i Index) *vmath.Mat4 { return &s.worlds[i] }

// Fresh computes the world matrix from the local transforms as they are now.
func (s *Store) Fresh(i Index) vmath.Mat4 {
	world := s.Ref(i).Local.Matrix()
	if parent := s.links[i].parent; parent != None {
		above := s.Fresh(parent)
		return above.Mul(&world)
	}
	return world
}

// Parent returns an object's parent, or None.
func (s *Store) Parent(i Index) Index { return s.links[i].parent }

// FirstChild returns an object's newest child, or None.
func (s *Store) FirstChild(i Index) Index { return s.links[i].firstChild }

// NextSibling returns the next older child of the same parent, or None.
func (s *Store) NextSibling(i Index) Index { return s.links[i].next }

// SetParent moves an object under parent, which must not be its descendant.
func (s *Store) SetParent(i, parent Index) {
	s.unlink(i)
	if parent != None {
		first := s.links[parent].firstChild
		if first != None {
			s.links[first].previous = i
		}
		s.links[i].parent, s.links[i].next, s.links[parent].firstChild = parent, first, i
	}
	s.Ref(i).Edit()
	s.Snap(i)
}

func (s *Store) unlink(i Index) {
	l := &s.links[i]
	if l.previous != None {
		s.links[l.previous].next = l.next
	} else if l.parent != None {
		s.links[l.parent].firstChild = l.next
	}
	if l.next != None {
		s.links[l.next].previous = l.previous
	}
	l.parent, l.next, l.previous = None, None, None
}

// Refresh brings the world matrices of all written objects up to date.
func (s *Store) Refresh() {
	s.eachDirty(worldBit, s.RefreshOne)
}

// RefreshOne brings one object's world matrix up to date, with those of its
// written ancestors and all below them.
func (s *Store) RefreshOne(i Index) {
	top := i
	for above := s.links[i].parent; above != None; above = s.links[above].parent {
		if *s.Ref(above).Dirty&worldBit != 0 {
			top = above
		}
	}
	s.refreshTree(top)
}

func (s *Store) refreshTree(i Index) {
	ref, l := s.Ref(i), &s.links[i]
	*ref.Dirty &^= worldBit
	s.worlds[i].Compose(ref.Local)
	if l.parent != None {
		s.worlds[i] = s.worlds[l.parent].Mul(&s.worlds[i])
	}
	for child := l.firstChild; child != None; child = s.links[child].next {
		s.refreshTree(child)
	}
}

// eachDirty visits the objects that have a dirty bit, which visit must clear.
// It tests eight at a time, so a still scene costs almost nothing.
func (s *Store) eachDirty(bit uint8, visit func(Index)) {
	mask := uint64(bit) * 0x0101010101010101
	for c, chunk := range s.chunks {
		for slot := 0; slot < ChunkSize; slot += 8 {
			for {
				dirty := binary.LittleEndian.Uint64(chunk.Dirty[slot:]) & mask
				if dirty == 0 {
					break
				}
				visit(Index(c*ChunkSize + slot + bits.TrailingZeros64(dirty)/8))
			}
		}
	}
}
