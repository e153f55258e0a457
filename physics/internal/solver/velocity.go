package solver

import (
	"github.com/ByteArena/box2d"

	"example.com/gameruntime/physics/internal/collide"
	"example.com/gameruntime/physics/internal/geom"
)

// row is one contact point along one direction.
type row struct {
	// armA and armB turn an impulse into a torque, and a spin into a speed.
	armA, armB float64
	// mass is the impulse that changes the relative speed by 1.
	mass float64
	// impulse is the total applied in this step.
	impulse float64
}

// inertia is how readily two bodies give way: the inverses of their masses and moments.
type inertia struct{ linearA, angularA, linearB, angularB float64 }

func inertiaOf(link *Link) inertia {
	return inertia{link.A.M_invMass, link.A.M_invI, link.B.M_invMass, link.B.M_invI}
}

// response returns the speed that a unit impulse at one point gives another.
func (m *inertia) response(p, q *row) float64 {
	return m.linearA + m.linearB + m.angularA*p.armA*q.armA + m.angularB*p.armB*q.armB
}

// patch keeps two bodies from closing in on each other, and rubs them.
type patch struct {
	a, b, points int32
	normal       geom.Vec
	friction     float64
	inertia
	rub, push [2]row
	// bounce is the speed at which each point should part.
	bounce [2]float64
	// The response matrix of the two pushes, and its inverse.
	k11, k12, k22       float64
	inv11, inv12, inv22 float64
}

func (p *patch) prepare(link *Link, s *Solver) {
	manifold := &link.Contact.Manifold
	var world box2d.B2WorldManifold
	world.Initialize(manifold, link.A.M_xf, link.RadiusA, link.B.M_xf, link.RadiusB)
	p.a, p.b, p.points = int32(link.A.M_islandIndex), int32(link.B.M_islandIndex), int32(manifold.PointCount)
	p.normal, p.friction, p.inertia = geom.Vec(world.Normal), link.Friction, inertiaOf(link)
	a, b := &s.velocities[p.a], &s.velocities[p.b]
	for i := range manifold.PointCount {
		fromA := geom.Vec(world.Points[i]).Sub(geom.Vec(link.A.M_sweep.C))
		fromB := geom.Vec(world.Points[i]).Sub(geom.Vec(link.B.M_sweep.C))
		push := &p.push[i]
		p.setRow(push, fromA, fromB, p.normal, manifold.Points[i].NormalImpulse*s.Step.DtRatio)
		p.setRow(&p.rub[i], fromA, fromB, p.normal.Right(), manifold.Points[i].TangentImpulse*s.Step.DtRatio)
		p.bounce[i] = 0
		if parting := p.normal.Dot(geom.Vec(b.V).Sub(geom.Vec(a.V))) + b.W*push.armB - a.W*push.armA; parting < -s.BounceThreshold {
			p.bounce[i] = -link.Restitution * parting
		}
	}
	if p.points == 2 {
		p.pairUp()
	}
}

func (p *patch) setRow(r *row, fromA, fromB, direction geom.Vec, impulse float64) {
	r.armA, r.armB, r.impulse = fromA.Cross(direction), fromB.Cross(direction), impulse
	r.mass = 1 / p.response(r, r)
}

// pairUp prepares to solve both points at once, or drops the second if the two say nearly the same.
func (p *patch) pairUp() {
	const worstCondition = 1000
	first, second := &p.push[0], &p.push[1]
	p.k11, p.k12, p.k22 = p.response(first, first), p.response(first, second), p.response(second, second)
	determinant := p.k11*p.k22 - p.k12*p.k12
	if p.k11*p.k11 >= worstCondition*determinant {
		p.points = 1
		return
	}
	scale := 1 / determinant
	p.inv11, p.inv12, p.inv22 = p.k22*scale, -p.k12*scale, p.k11*scale
}

// warmStart applies the impulses of the last step again.
func (p *patch) warmStart(velocities []box2d.B2Velocity) {
	a, b := &velocities[p.a], &velocities[p.b]
	for i := range p.points {
		push, rub := &p.push[i], &p.rub[i]
		impulse := p.normal.Scale(push.impulse).Along(p.normal.Right(), rub.impulse)
		a.V, b.V = geom.Vec(a.V).Along(impulse, -p.linearA).B2(), geom.Vec(b.V).Along(impulse, p.linearB).B2()
		a.W -= p.angularA * (push.armA*push.impulse + rub.armA*rub.impulse)
		b.W += p.angularB * (push.armB*push.impulse + rub.armB*rub.impulse)
	}
}

// solveVelocities makes one pass over the patches. Most of a step is spent
// here, so the linear speeds are kept as two numbers in the patch's own frame,
// and written back once.
func solveVelocities(patches []patch, velocities []box2d.B2Velocity) {
	for i := range patches {
		p := &patches[i]
		a, b := &velocities[p.a], &velocities[p.b]
		relative := geom.Vec(b.V).Sub(geom.Vec(a.V))
		sliding, parting := relative.Dot(p.normal.Right()), relative.Dot(p.normal)
		spinA, spinB := a.W, b.W

		var rubbed, pushed float64
		for j := range p.rub[:p.points] {
			rub, grip := &p.rub[j], p.friction*p.push[j].impulse
			total := rub.impulse - rub.mass*(sliding+spinB*rub.armB-spinA*rub.armA)
			if total > grip {
				total = grip
			} else if total < -grip {
				total = -grip
			}
			change := total - rub.impulse
			rub.impulse = total
			rubbed += change
			sliding += (p.linearA + p.linearB) * change
			spinA -= p.angularA * rub.armA * change
			spinB += p.angularB * rub.armB * change
		}

		first, second := &p.push[0], &p.push[1]
		speed1 := parting - p.bounce[0] + spinB*first.armB - spinA*first.armA
		if p.points == 1 {
			total := first.impulse - first.mass*speed1
			if total < 0 {
				total = 0
			}
			pushed, first.impulse = total-first.impulse, total
			spinA -= p.angularA * first.armA * pushed
			spinB += p.angularB * first.armB * pushed
		} else {
			speed2 := parting - p.bounce[1] + spinB*second.armB - spinA*second.armA
			change1, change2 := -(p.inv11*speed1 + p.inv12*speed2), -(p.inv12*speed1 + p.inv22*speed2)
			if first.impulse+change1 < 0 || second.impulse+change2 < 0 {
				change1, change2 = p.release(speed1, speed2)
			}
			first.impulse += change1
			second.impulse += change2
			pushed = change1 + change2
			spinA -= p.angularA * (first.armA*change1 + second.armA*change2)
			spinB += p.angularB * (first.armB*change1 + second.armB*change2)
		}

		impulse := p.normal.Scale(pushed).Along(p.normal.Right(), rubbed)
		a.V, a.W = geom.Vec(a.V).Along(impulse, -p.linearA).B2(), spinA
		b.V, b.W = geom.Vec(b.V).Along(impulse, p.linearB).B2(), spinB
	}
}

// release returns the changes of impulse when stopping both points would take
// a pull: one of them, or both, must then be let go.
func (p *patch) release(speed1, speed2 float64) (change1, change2 float64) {
	held1, held2 := p.push[0].impulse, p.push[1].impulse
	free1, free2 := speed1-p.k11*held1-p.k12*held2, speed2-p.k12*held1-p.k22*held2
	if alone := -p.push[0].mass * free1; alone >= 0 && free2+p.k12*alone >= 0 {
		return alone - held1, -held2
	}
	if alone := -p.push[1].mass * free2; alone >= 0 && free1+p.k12*alone >= 0 {
		return -held1, alone - held2
	}
	if free1 >= 0 && free2 >= 0 {
		return -held1, -held2
	}
	return 0, 0
}

func (p *patch) store(contact *collide.Contact) {
	contact.Solved = int(p.points)
	for i := range p.points {
		point := &contact.Manifold.Points[i]
		point.NormalImpulse, point.TangentImpulse = p.push[i].impulse, p.rub[i].impulse
	}
}
