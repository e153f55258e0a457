package physics

import (
	"github.com/ByteArena/box2d"

	"example.com/gameruntime/internal/vmath"
	"example.com/gameruntime/physics/internal/geom"
)

// Velocity returns the velocity of the centre of mass.
func (b *Body) Velocity() vmath.Vec3 { return b.world.out(geom.Vec(b.b2.M_linearVelocity)) }

// VelocityAt returns the velocity of the body's point at a place in the world.
func (b *Body) VelocityAt(point vmath.Vec3) vmath.Vec3 {
	return b.world.out(geom.Vec(b.b2.GetLinearVelocityFromWorldPoint(b.world.in(point).B2())))
}

// SetVelocity changes the velocity of a body that is not static.
func (b *Body) SetVelocity(velocity vmath.Vec3) {
	if b.traits.Type != Static && saneVectors(velocity) {
		b.b2.M_linearVelocity = b.world.in(velocity).B2()
		b.awake = b.awake || flat(velocity) != geom.Vec{}
	}
}

// Spin returns the angular velocity in radians per second.
func (b *Body) Spin() float64 { return b.b2.M_angularVelocity }

// SetSpin changes the angular velocity of a body that is not static.
func (b *Body) SetSpin(spin float64) {
	if b.traits.Type != Static && sane(spin) {
		b.b2.M_angularVelocity = spin
		b.awake = b.awake || spin != 0
	}
}

// Force returns the sum of the forces applied since the last step.
func (b *Body) Force() vmath.Vec3 { return b.world.out(geom.Vec(b.b2.M_force)) }

// ApplyForce pushes and twists a dynamic body at its centre of mass, for the next step.
func (b *Body) ApplyForce(force vmath.Vec3, torque float64) {
	if b.traits.Type == Dynamic && saneVectors(force) && sane(torque) {
		b.awake = true
		b.b2.M_force.OperatorPlusInplace(b.world.in(force).B2())
		b.b2.M_torque += torque
	}
}

// ApplyImpulse kicks and twists a dynamic body at its centre of mass.
func (b *Body) ApplyImpulse(impulse vmath.Vec3, twist float64) {
	if b.traits.Type == Dynamic && saneVectors(impulse) && sane(twist) {
		b.awake = true
		b.b2.M_linearVelocity.OperatorPlusInplace(b.world.in(impulse).Scale(b.b2.M_invMass).B2())
		b.b2.M_angularVelocity += b.b2.M_invI * twist
	}
}

// Moment returns the torque of a force, or the twist of an impulse, that acts at a place in the world.
func (b *Body) Moment(push, point vmath.Vec3) float64 {
	return b.world.in(point).Sub(geom.Vec(b.b2.M_sweep.C)).Cross(b.world.in(push))
}

// Mass is how a body's matter is spread. Only dynamic bodies have any.
type Mass struct {
	Mass float64
	// Center is in the body's space.
	Center vmath.Vec3
	// Inertia is about the body's origin.
	Inertia float64
}

// Mass returns the body's mass.
func (b *Body) Mass() Mass {
	return Mass{b.b2.M_mass, b.world.out(geom.Vec(b.b2.M_sweep.LocalCenter)), b.b2.GetInertia()}
}

// SetMass overrides what the fixtures give. A mass that is not positive counts as 1.
func (b *Body) SetMass(mass Mass) {
	if saneVectors(mass.Center) && sane(mass.Mass, mass.Inertia) {
		b.setMass(box2d.B2MassData{Mass: mass.Mass, Center: b.world.in(mass.Center).B2(), I: mass.Inertia})
	}
}

// ResetMass takes the mass from the shapes and densities of the fixtures.
func (b *Body) ResetMass() {
	b.setMass(b.sumMass(func(f *Fixture) float64 { return f.material.Density }))
}

// SpreadMass gives all fixtures the one density that makes a total mass.
func (b *Body) SpreadMass(total float64) {
	if b.traits.Type != Dynamic || total <= 0 || !sane(total) {
		return
	}
	area := b.sumMass(func(*Fixture) float64 { return 1 }).Mass
	if area == 0 {
		b.setMass(box2d.B2MassData{Mass: total})
		return
	}
	for _, fixture := range b.fixtures {
		fixture.material.Density = total / area
	}
	mass := b.sumMass(func(*Fixture) float64 { return total / area })
	mass.Mass = total
	b.setMass(mass)
}

func (b *Body) sumMass(density func(*Fixture) float64) (sum box2d.B2MassData) {
	if b.traits.Type != Dynamic {
		return sum
	}
	var part box2d.B2MassData
	var moment geom.Vec
	for _, fixture := range b.fixtures {
		for _, piece := range fixture.pieces {
			piece.Shape.ComputeMass(&part, density(fixture))
			sum.Mass, sum.I, moment = sum.Mass+part.Mass, sum.I+part.I, moment.Along(geom.Vec(part.Center), part.Mass)
		}
	}
	if sum.Mass > 0 {
		sum.Center = moment.Scale(1 / sum.Mass).B2()
	}
	return sum
}

func (b *Body) setMass(mass box2d.B2MassData) {
	const lightest = 1e-30
	state := &b.b2
	state.M_mass, state.M_invMass, state.M_I, state.M_invI = 0, 0, 0, 0
	var center geom.Vec
	if b.traits.Type == Dynamic {
		if !(mass.Mass > lightest) {
			mass.Mass = 1
		}
		center, state.M_mass, state.M_invMass = geom.Vec(mass.Center), mass.Mass, 1/mass.Mass
		if inertia := mass.I - mass.Mass*center.Dot(center); inertia > lightest && !b.traits.FixedRotation {
			state.M_I, state.M_invI = inertia, 1/inertia
		}
	}
	worldCenter := b.pose().World(center).B2()
	state.M_linearVelocity = state.GetLinearVelocityFromWorldPoint(worldCenter)
	state.M_sweep.LocalCenter, state.M_sweep.C = center.B2(), worldCenter
}
