package solver

import (
	"github.com/ByteArena/box2d"

	"example.com/gameruntime/physics/internal/geom"
)

// separation keeps points of body B out of a plane of body A. For a manifold
// whose plane belongs to B, the two are swapped. All is relative to the centres of mass.
type separation struct {
	a, b, count int32
	// round says that the plane faces the one point, as between two circles.
	round          bool
	normal, anchor geom.Vec
	points         [2]geom.Vec
	radii          float64
	inertia
}

func (s *separation) prepare(link *Link) {
	manifold := &link.Contact.Manifold
	a, b := link.A, link.B
	if manifold.Type == box2d.B2Manifold_Type.E_faceB {
		a, b = b, a
	}
	s.a, s.b, s.count = int32(a.M_islandIndex), int32(b.M_islandIndex), int32(manifold.PointCount)
	s.round = manifold.Type == box2d.B2Manifold_Type.E_circles
	s.normal, s.anchor = geom.Vec(manifold.LocalNormal), geom.Vec(manifold.LocalPoint).Sub(geom.Vec(a.M_sweep.LocalCenter))
	for i := range manifold.PointCount {
		s.points[i] = geom.Vec(manifold.Points[i].LocalPoint).Sub(geom.Vec(b.M_sweep.LocalCenter))
	}
	s.radii, s.inertia = link.RadiusA+link.RadiusB, inertia{a.M_invMass, a.M_invI, b.M_invMass, b.M_invI}
}

// solvePositions removes a share of each overlap, and returns the deepest that it met.
func solvePositions(separations []separation, positions []box2d.B2Position, rotations []box2d.B2Rot) (deepest float64) {
	for i := range separations {
		s := &separations[i]
		a, b, turnA, turnB := &positions[s.a], &positions[s.b], &rotations[s.a], &rotations[s.b]
		for _, local := range s.points[:s.count] {
			fromB := geom.Pose{Q: *turnB}.Turn(local)
			fromA := geom.Vec(b.C).Sub(geom.Vec(a.C)).Add(fromB)
			normal := geom.Pose{Q: *turnA}.Turn(s.normal)
			overlap := s.radii + s.anchor.Dot(s.normal) - fromA.Dot(normal)
			if s.round {
				between := fromA.Sub(geom.Pose{Q: *turnA}.Turn(s.anchor))
				normal, overlap = between.Unit(), s.radii-between.Len()
			}
			if overlap <= box2d.B2_linearSlop {
				continue
			}
			if overlap > deepest {
				deepest = overlap
			}
			correction := box2d.B2_baumgarte * (overlap - box2d.B2_linearSlop)
			if correction > box2d.B2_maxLinearCorrection {
				correction = box2d.B2_maxLinearCorrection
			}
			armA, armB := fromA.Cross(normal), fromB.Cross(normal)
			impulse := correction / (s.linearA + s.linearB + s.angularA*armA*armA + s.angularB*armB*armB)
			nudge(a, turnA, normal, -s.linearA*impulse, -s.angularA*armA*impulse)
			nudge(b, turnB, normal, s.linearB*impulse, s.angularB*armB*impulse)
		}
	}
	return deepest
}

// nudge moves and turns a body. The angle is small, so a short series stands in for its sine and cosine.
func nudge(position *box2d.B2Position, rotation *box2d.B2Rot, direction geom.Vec, distance, angle float64) {
	position.C.X += direction.X * distance
	position.C.Y += direction.Y * distance
	position.A += angle
	cos := 1 - angle*angle*0.5
	rotation.S, rotation.C = rotation.S*cos+rotation.C*angle, rotation.C*cos-rotation.S*angle
}
