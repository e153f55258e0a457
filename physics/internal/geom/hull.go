package geom

import (
	"cmp"
	"math"
	"slices"
)

// AppendHull appends the convex hull of points to hull, counter-clockwise and
// without corners that are straight. It reorders points. Points in a row give
// two corners, and equal points one.
func AppendHull(hull, points []Vec) []Vec {
	slices.SortFunc(points, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	points = slices.Compact(points)
	if len(points) < 3 {
		return append(hull, points...)
	}
	start := len(hull)
	for _, point := range points {
		hull = appendTurningLeft(hull, start, point)
	}
	upper := len(hull) - 1
	for i := len(points) - 2; i >= 0; i-- {
		hull = appendTurningLeft(hull, upper, points[i])
	}
	hull = hull[:len(hull)-1]
	return hull[:start+len(dropStraight(hull[start:]))]
}

func appendTurningLeft(chain []Vec, start int, point Vec) []Vec {
	for n := len(chain); n >= start+2 && chain[n-1].Sub(chain[n-2]).Cross(point.Sub(chain[n-1])) <= 0; n-- {
		chain = chain[:n-1]
	}
	return append(chain, point)
}

// dropStraight removes the corners that only rounding made, whose edges would have no sound normal.
func dropStraight(hull []Vec) []Vec {
	const flatness = 1e-9
	for i := 0; i < len(hull) && len(hull) > 2; {
		in, out := edgesAt(hull, i)
		chord := in.Add(out)
		between := in.Dot(chord) >= 0 && out.Dot(chord) >= 0
		tiny := in.Dot(in) <= flatness*flatness*chord.Dot(chord)
		if tiny || between && in.Cross(out) <= flatness*chord.Dot(chord) {
			hull = slices.Delete(hull, i, i+1)
		} else {
			i++
		}
	}
	return hull
}

func edgesAt(hull []Vec, i int) (in, out Vec) {
	n := len(hull)
	return hull[i].Sub(hull[(i+n-1)%n]), hull[(i+1)%n].Sub(hull[i])
}

// Simplify cuts off the smallest corners of a hull until limit are left.
func Simplify(hull []Vec, limit int) []Vec {
	for len(hull) > limit {
		smallest, least := 0, math.Inf(1)
		for i := range hull {
			if in, out := edgesAt(hull, i); in.Cross(out) < least {
				smallest, least = i, in.Cross(out)
			}
		}
		hull = slices.Delete(hull, smallest, smallest+1)
	}
	return hull
}
