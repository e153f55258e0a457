package scene

import (
	"cmp"
	"slices"

	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/draw"
)

// role is why a node is drawn.
type role uint8

// A clipper marks its shape in the stencil buffer before its descendants are
// drawn, and wipes it afterwards. Each depth of nesting has a bit of its own.
const (
	rolePicture role = iota
	roleMark
	roleWipe
	roleCount
)

// stroke is one drawing of one node.
type stroke struct {
	node    *Node
	role    role
	stencil draw.Stencil
	rank    rank
}

// rank sorts strokes, at last by when the tree was visited. Layers reorder
// the nodes outside clippers, with each outermost clipper as one block in no
// layer. Inside a block they reorder each stretch between two clippers.
type rank struct{ layer, block, stretch, innerLayer, visit int }

func (a rank) compare(b rank) int {
	return cmp.Or(a.layer-b.layer, a.block-b.block, a.stretch-b.stretch, a.innerLayer-b.innerLayer, a.visit-b.visit)
}

// clip is what a node's ancestors impose on it: under mask, the stencil buffer
// must hold ref.
type clip struct{ mask, ref uint8 }

func (c clip) test() draw.Stencil {
	if c.mask == 0 {
		return draw.Stencil{}
	}
	return draw.Stencil{Enabled: true, StencilTest: draw.StencilTest{Func: draw.CompareEqual, Ref: c.ref, Mask: c.mask}}
}

// sorter lists a scene's strokes in drawing order.
type sorter struct {
	strokes        []stroke
	block, stretch int
}

func (o *sorter) sort(s *Scene) []stroke {
	clear(o.strokes)
	*o = sorter{strokes: o.strokes[:0]}
	o.visitChildren(&s.top, 0, clip{})
	byRank := func(a, b stroke) int { return a.rank.compare(b.rank) }
	if !slices.IsSortedFunc(o.strokes, byRank) {
		slices.SortFunc(o.strokes, byRank)
	}
	// The render script may have left anything in the buffer.
	if i := slices.IndexFunc(o.strokes, func(s stroke) bool { return s.role == roleMark }); i >= 0 {
		o.strokes[i].stencil.Clear = true
	}
	return o.strokes
}

func (o *sorter) visitChildren(parent *Node, inherited int, c clip) {
	for n := parent.first; n != nil; n = n.next {
		if !n.Enabled {
			continue
		}
		layer := inherited
		if n.Layer != 0 {
			layer = n.scene.blueprint.layers[n.Layer]
		}
		// The ninth clipper in a row finds no bit left, and clips nothing.
		if n.Clipping == desc.ClippingStencil && n.kind <= desc.NodePie && c.mask != 0xff {
			o.visitClipper(n, layer, c)
			continue
		}
		if n.Visible {
			o.add(n, rolePicture, c.test(), layer, c.mask != 0)
		}
		o.visitChildren(n, layer, c)
	}
}

func (o *sorter) visitClipper(n *Node, layer int, outer clip) {
	bit := outer.mask + 1
	inner := clip{outer.mask | bit, outer.ref | bit}
	if n.ClippingInverted {
		inner.ref = outer.ref
	}
	write := func(r role, ref uint8) {
		test := draw.StencilTest{Func: draw.CompareAlways, Ref: ref, WriteMask: bit, DepthFail: draw.StencilReplace, Pass: draw.StencilReplace}
		o.stretch++
		o.add(n, r, draw.Stencil{Enabled: true, Invisible: true, StencilTest: test}, 0, true)
		o.stretch++
	}
	if outer.mask == 0 {
		o.block++
	}
	write(roleMark, bit)
	if n.Visible && n.ClippingVisible {
		o.add(n, rolePicture, outer.test(), layer, true)
	}
	o.visitChildren(n, layer, inner)
	write(roleWipe, 0)
}

func (o *sorter) add(n *Node, r role, stencil draw.Stencil, layer int, inBlock bool) {
	at := rank{block: o.block, stretch: o.stretch, innerLayer: layer}
	if !inBlock {
		o.block++
		at = rank{layer: layer, block: o.block}
	}
	at.visit = len(o.strokes)
	o.strokes = append(o.strokes, stroke{n, r, stencil, at})
}
