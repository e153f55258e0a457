package nav

import "slices"

// Planner finds paths, and keeps its memory between them. The zero Planner is ready.
type Planner struct {
	search search
	turns  []Point
}

// Path appends the shortest way for an agent of a radius, from and to included,
// with the corners pulled straight. It reports whether there is a way.
func (p *Planner) Path(into []Point, g *Grid, from, to Point, radius float64) (path []Point, found bool) {
	// Which of two equal ways is taken must not depend on what was asked before.
	p.search.lattice = nil
	return p.plan(into, g, from, to, radius, 0)
}

// plan may first walk escape cells out of a wall.
func (p *Planner) plan(into []Point, g *Grid, from, to Point, radius float64, escape int) (path []Point, found bool) {
	if g.isClear(from, to, radius) {
		return append(into, from, to), true
	}
	l := g.latticeFor(radius)
	goal, goalFits := l.nearest(to, 0)
	start, startFits := l.nearest(from, 0)
	if !startFits {
		start, startFits = l.nearest(from, escape)
	}
	if !startFits || !goalFits || l.knownApart(start, goal) {
		return into, false
	}
	if !p.search.leadsTo(l, goal) {
		p.search.begin(l, goal)
	}
	if !p.search.reach(start) {
		l.findRegions()
		return into, false
	}
	p.turns = slices.Compact(append(p.search.appendTurns(append(p.turns[:0], from), start), to))
	return g.appendStraightened(into, p.turns, radius), true
}

// appendStraightened leaves out each turn that the agent can see past.
func (g *Grid) appendStraightened(path, turns []Point, radius float64) []Point {
	path = append(path, turns[0])
	first := len(path)
	for _, turn := range turns[min(1, len(turns)-1):] {
		for len(path) > first && g.isClear(path[len(path)-2], turn, radius) {
			path = path[:len(path)-1]
		}
		path = append(path, turn)
	}
	return path
}
