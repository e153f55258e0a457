package scene

import "errors"

var errOwnAncestor = errors.New("a node cannot go under itself or one of its descendants")

// Roots visits the nodes that have no parent, from the bottom up.
func (s *Scene) Roots(yield func(*Node) bool) { s.top.Children(yield) }

// Children visits the node's children, from the bottom up.
func (n *Node) Children(yield func(*Node) bool) {
	for child := n.first; child != nil && yield(child); child = child.next {
	}
}

// Parent returns the node's parent, or nil.
func (n *Node) Parent() *Node {
	if n.parent == &n.scene.top {
		return nil
	}
	return n.parent
}

// Index returns how many siblings are below the node.
func (n *Node) Index() (index int) {
	for sibling := n.previous; sibling != nil; sibling = sibling.previous {
		index++
	}
	return index
}

// Active reports whether the node and all its ancestors are enabled.
func (n *Node) Active() bool {
	for ; n != nil; n = n.Parent() {
		if !n.Enabled {
			return false
		}
	}
	return true
}

// SetParent puts the node above the children of a parent, which may be nil.
// With stay, it keeps its position on the screen.
func (n *Node) SetParent(parent *Node, stay bool) error {
	if parent == nil {
		parent = &n.scene.top
	}
	if parent == n.parent {
		return nil
	}
	if !stay {
		return n.move(parent, parent.last)
	}
	position := n.ScreenPosition()
	err := n.move(parent, parent.last)
	if err == nil {
		n.SetScreenPosition(position)
	}
	return err
}

// MoveAbove makes the node the sibling just above another, or the topmost
// root for nil.
func (n *Node) MoveAbove(other *Node) error {
	if other == nil {
		return n.move(&n.scene.top, n.scene.top.last)
	}
	return n.move(other.parent, other)
}

// MoveBelow makes the node the sibling just below another, or the lowest root
// for nil.
func (n *Node) MoveBelow(other *Node) error {
	if other == nil {
		return n.move(&n.scene.top, nil)
	}
	return n.move(other.parent, other.previous)
}

func (n *Node) move(parent, below *Node) error {
	if parent == n || n.first != nil && parent.within(n) {
		return errOwnAncestor
	}
	n.link(parent, below)
	return nil
}

func (n *Node) within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.parent
	}
	return n != nil
}

// link puts the node under a parent, just above a sibling or else lowest.
func (n *Node) link(parent, below *Node) {
	if below == n {
		return
	}
	if n.parent != nil {
		n.unlink()
	}
	n.parent, n.previous, n.next = parent, below, parent.first
	if below != nil {
		n.next = below.next
	}
	*n.linkFromBelow(), *n.linkFromAbove() = n, n
	n.touch()
	n.scene.painter.stale = true
}

func (n *Node) unlink() {
	*n.linkFromBelow(), *n.linkFromAbove() = n.next, n.previous
	n.parent, n.previous, n.next = nil, nil, nil
	n.scene.painter.stale = true
}

func (n *Node) linkFromBelow() **Node {
	if n.previous == nil {
		return &n.parent.first
	}
	return &n.previous.next
}

func (n *Node) linkFromAbove() **Node {
	if n.next == nil {
		return &n.parent.last
	}
	return &n.next.previous
}
