package collision

import (
	"fmt"
	"math"
	"slices"

	"example.com/gameruntime/internal/component/tilemap"
	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/hash"
	"example.com/gameruntime/internal/spell"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
	"example.com/gameruntime/physics"
	"example.com/gameruntime/runtime"
)

var (
	applyForce       = hash.Of("apply_force")
	requestVelocity  = hash.Of("request_velocity")
	velocityResponse = hash.Of("velocity_response")
)

// Object is a collision object.
type Object struct {
	runtime.Base
	Body *physics.Body

	blueprint *blueprint
	system    *System
	// fixtures has one fixture for each of shapes, or else for each layer of sheet.
	fixtures []*physics.Fixture
	shapes   []desc.Shape
	sheet    tilemap.Sheet
	joints   []namedJoint
	// character is set once a script has attached one.
	character *Character

	// seen is the object's place when it and the body last agreed, and angle and scale come from it.
	seen         placement
	angle        float64
	scale        float32
	flipH, flipV bool

	scripts []Script
	hasGUI  bool
	// heard says whether anything on the object reads this step's messages.
	heard bool
}

// placement is the part of a world matrix that 2D physics sees.
type placement struct {
	axes     [4]float32
	position vmath.Vec3
}

func placementOf(m *vmath.Mat4) placement {
	return placement{[4]float32{m[0], m[1], m[4], m[5]}, vmath.Vec3{X: m[12], Y: m[13]}}
}

// System returns the physics of the object's world.
func (o *Object) System() *System { return o.system }

func (o *Object) group(name hash.Hash) physics.Groups {
	bit, err := o.system.Groups.Add(name)
	if err != nil {
		o.Warnf("%w", err)
	}
	return bit
}

// look notes the object's place, and reports whether it has changed.
func (o *Object) look(m *vmath.Mat4, rescale bool) (changed bool) {
	// Turning a matrix changes its scale by rounding alone.
	const scaleNoise = 1e-5
	now := placementOf(m)
	if now.axes != o.seen.axes || o.scale == 0 {
		if angle := float64(m.Rotation().AngleZ()); !math.IsNaN(angle) {
			o.angle = angle
		}
		size := m.Scale()
		if scale := max(min(size.X, size.Y), math.SmallestNonzeroFloat32); rescale && vmath.Abs(scale-o.scale) > scaleNoise*o.scale {
			o.scale = scale
			o.stretch()
		}
	}
	changed, o.seen = now != o.seen, now
	return changed
}

// moveBody teleports the body to the object, if that has moved.
func (o *Object) moveBody(m *vmath.Mat4, rescale bool) {
	if o.look(m, rescale) {
		o.Body.SetPose(o.seen.position, o.angle)
	}
}

// follow brings the body to the object before a step, as far as its type allows.
func (o *Object) follow() {
	kind, dynamicTransforms := o.Body.Traits().Type, o.system.dynamicTransforms
	if kind == physics.Static || kind == physics.Dynamic && !dynamicTransforms || !o.Body.Enabled() {
		return
	}
	// Dynamic bodies and characters know their place more exactly than their objects do.
	if moved := o.look(o.Object.WorldMatrix(), dynamicTransforms); moved || kind == physics.Kinematic && o.character == nil {
		o.Body.Follow(o.seen.position, o.angle)
	}
}

// lead brings the object to its dynamic body after a step.
func (o *Object) lead() {
	position, angle := o.Body.Position(), o.Body.Angle()
	if position == o.seen.position && angle == o.angle && placementOf(o.Object.WorldMatrix()) == o.seen {
		return
	}
	rotation := vmath.RotationZ(float32(math.Remainder(angle, 4*math.Pi)))
	if parent := o.Object.Parent(); parent != nil {
		rotation = parent.WorldMatrix().Rotation().Conjugate().Mul(rotation)
	}
	o.Object.Pose().Edit().Rotation, o.angle = rotation, angle
	o.moveObject()
}

// moveObject puts the object at the body's position, and keeps its z.
func (o *Object) moveObject() {
	position, local := o.Body.Position(), o.Object.Pose().Edit()
	z := local.Position.Z
	position.Z = o.Object.WorldMatrix().Position().Z
	o.Object.SetWorldPosition(position)
	local.Position.Z = z
	o.Object.RefreshMatrix()
	o.seen = placementOf(o.Object.WorldMatrix())
}

// Join implements runtime.Joiner.
func (o *Object) Join() {
	for _, component := range o.Object.Components() {
		if script, ok := component.(Script); ok {
			o.scripts = append(o.scripts, script)
		} else if component.Core().Slot.Type.Name == "gui" {
			o.hasGUI = true
		}
	}
	if o.Enabled {
		o.enable()
	}
}

// Script is a component that may have code for messages. Contacts are many,
// so they are only sent to objects where something would read them.
type Script interface{ ReadsMessages() bool }

func (o *Object) hears() bool {
	return o.hasGUI || slices.ContainsFunc(o.scripts, Script.ReadsMessages)
}

func (o *Object) enable() {
	if !o.Body.Enabled() {
		fresh := o.Object.FreshMatrix()
		o.moveBody(&fresh, o.system.dynamicTransforms && o.Body.Traits().Type != physics.Static)
		o.Body.SetEnabled(true)
		o.Body.SetAwake(true)
	}
}

// Receive implements runtime.Receiver.
func (o *Object) Receive(m *runtime.Message) {
	switch m.ID {
	case runtime.Enable:
		if o.Joined {
			o.enable()
		}
	case runtime.Disable:
		if o.Body.Enabled() {
			o.Body.SetEnabled(false)
			o.Body.SetAwake(false)
		}
	case applyForce:
		force := m.Payload.Get("force").Vector3()
		o.Body.ApplyForce(force, o.Body.Moment(force, m.Payload.Get("position").Vector3()))
	case requestVelocity:
		o.Send(m.Sender, velocityResponse, o.World().Engine().NewPayload().
			Add("linear_velocity", value.Vector3(o.Body.Velocity())).Add("angular_velocity", o.spin()))
	}
}

// Reload implements runtime.Reloader. The body keeps its place, its speed and its joints.
func (o *Object) Reload(b runtime.Blueprint) {
	old, fresh := o.blueprint, b.(*blueprint)
	o.blueprint = fresh
	if fresh.traits() != old.traits() {
		o.Body.SetTraits(fresh.traits())
	}
	filter := o.Filter()
	if fresh.group != old.group || !slices.Equal(fresh.mask, old.mask) || len(o.fixtures) == 0 {
		filter = fresh.filter(o)
	}
	switch {
	case fresh.tiles == nil:
		o.sheet = tilemap.Sheet{}
	case old.tiles == nil:
		o.sheet = fresh.tiles.Clone()
	default:
		o.sheet = fresh.tiles.Merge(&old.tiles.Sheet, &o.sheet)
	}
	for _, fixture := range o.fixtures {
		fixture.Remove()
	}
	o.addFixtures(filter)
	o.Body.SetAwake(true)
}

// Destroy implements runtime.Component.
func (o *Object) Destroy() {
	o.Body.Destroy()
	if o.character != nil {
		o.character.Detach()
	}
	o.system.objects.Remove(o)
}

type namedJoint struct {
	id hash.Hash
	*physics.Joint
}

// AddJoint makes a joint that the object knows by an id.
func (o *Object) AddJoint(id hash.Hash, def physics.JointDef) error {
	o.joints = slices.DeleteFunc(o.joints, namedJoint.Destroyed)
	if slices.ContainsFunc(o.joints, func(joint namedJoint) bool { return joint.id == id }) {
		return fmt.Errorf("%s has a joint %q already", o.URL(), id)
	}
	joint, err := o.system.Physics.NewJoint(def)
	if err == nil {
		o.joints = append(o.joints, namedJoint{id, joint})
	}
	return err
}

// Joint returns the joint that was added with an id.
func (o *Object) Joint(id hash.Hash) (*physics.Joint, error) {
	o.joints = slices.DeleteFunc(o.joints, namedJoint.Destroyed)
	if i := slices.IndexFunc(o.joints, func(joint namedJoint) bool { return joint.id == id }); i >= 0 {
		return o.joints[i].Joint, nil
	}
	hint := spell.HintAmong(id, o.joints, func(joint namedJoint) hash.Hash { return joint.id })
	return nil, fmt.Errorf("%s has no joint %q%s", o.URL(), id, hint)
}
