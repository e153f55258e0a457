package physics

import (
	"math"

	"github.com/ByteArena/box2d"

	"example.com/gameruntime/physics/internal/collide"
	"example.com/gameruntime/physics/internal/geom"
)

// proxy is a piece or a grid in the tree. One that is taken out is never used again.
type proxy struct {
	*Fixture
	piece   *collide.Piece
	child   int
	leaf    int
	serial  uint32
	queued  bool
	removed bool
}

func (f *Fixture) addProxy(piece *collide.Piece, child int) {
	w := f.body.world
	p := &proxy{Fixture: f, piece: piece, child: child, serial: w.nextSerial(), queued: true}
	p.leaf = w.tree.Add(p.bounds(), p)
	f.proxies, w.moved = append(f.proxies, p), append(w.moved, p)
}

func (p *proxy) bounds() geom.Box {
	if p.piece == nil {
		return p.grid.Bounds().Map(p.body.pose().World)
	}
	return p.piece.Bounds(p.body.pose())
}

// groups returns all groups that the proxy may be of.
func (p *proxy) groups() Groups {
	if p.piece == nil {
		return AllGroups
	}
	return p.material.Group
}

func (b *Body) moveProxies(travel geom.Vec) {
	w := b.world
	for _, fixture := range b.fixtures {
		for _, p := range fixture.proxies {
			if w.tree.Move(p.leaf, p.bounds(), travel) && !p.queued {
				p.queued, w.moved = true, append(w.moved, p)
			}
		}
	}
}

func (p *proxy) rank() int {
	if p.piece == nil {
		return math.MaxInt
	}
	return p.piece.Rank()
}

// meets reports whether the filters and joints of two proxies let them touch.
func (p *proxy) meets(other *proxy) bool {
	mine, theirs := &p.material.Filter, &other.material.Filter
	allowed := mine.Mask&other.groups() != 0 && theirs.Mask&p.groups() != 0
	if mine.Team == theirs.Team && mine.Team != 0 {
		allowed = mine.Team > 0
	}
	return allowed && p.body != other.body && !p.body.joinedTo(other.body)
}

// radius returns the radius or skin that Box2D's manifolds allow for.
func (p *proxy) radius() float64 {
	if p.piece == nil {
		return box2d.B2_polygonRadius
	}
	return p.piece.Radius
}

// skin returns how far the proxy reaches beyond its outline.
func (p *proxy) skin() float64 {
	if p.shape.Kind == Circle {
		return 0
	}
	return box2d.B2_polygonRadius
}
