package runtime

import (
	"fmt"
	"slices"

	"example.com/gameruntime/internal/ease"
	"example.com/gameruntime/internal/hash"
	"example.com/gameruntime/internal/transform"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
)

var tweenType = Register(&ComponentType{
	Name: "animation", Priority: 250,
	NewSystem: func(*World) System { return &tweenSystem{} },
})

// Completion is told how an animation ended.
type Completion interface {
	// Complete is called if the animation ran to its end.
	Complete(target value.URL, property hash.Hash)
	// Release is called in every case, last.
	Release()
}

// tween animates some elements of one property. What a running tween needs
// each frame comes first, to share cache lines.
type tween struct {
	timeline ease.Timeline
	// elements are those still animated: another tween may take some over.
	elements          uint8
	started, finished bool
	// direct and dirty, if set, point into the object's transform.
	direct   *vmath.Vec3
	dirty    *uint8
	from, to vmath.Vec4

	target     Target
	owner      Handle
	path       propertyPath
	name       hash.Hash
	completion Completion
	// next is the object's next tween.
	next *tween
}

func (t *tween) stop() { t.elements = 0 }

type tweenSystem struct {
	tweens []*tween
	spare  []*tween
}

// tweenBlock is how many tweens are allocated together.
const tweenBlock = 128

func (s *tweenSystem) allocate() *tween {
	if len(s.spare) == 0 {
		block := make([]tween, tweenBlock)
		for i := range block {
			s.spare = append(s.spare, &block[tweenBlock-1-i])
		}
	}
	t := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	s.tweens = append(s.tweens, t)
	return t
}

// Animate moves a property to a value, starting in the next animation pass.
// Completion may be nil; on an error it is not used.
func (t Target) Animate(name hash.Hash, to value.Value, timeline ease.Timeline, completion Completion) error {
	path, whole, err := t.read(name, PropertyOptions{})
	if err != nil {
		return t.explain(name, err)
	}
	if whole.Kind() != value.KindNumber && whole.Kind().ElementCount() == 0 {
		return t.explain(name, fmt.Errorf("a %s cannot be animated", whole.Kind()))
	}
	if whole.Kind().ElementCount() > 0 && t.takesAnyVector(path.id, to) {
		to = value.Elements(whole.Kind(), to.Vector4())
	}
	elements, values, err := path.spread(whole.Kind(), to)
	if err == nil && t.Component != nil {
		err = t.holder().SetProperty(path.id, whole, PropertyOptions{}) // finds read-only ones
	}
	if err != nil {
		return t.explain(name, err)
	}
	o := t.Object
	made := o.world.System(tweenType).(*tweenSystem).allocate()
	*made = tween{
		timeline: timeline, elements: elements, to: values,
		target: t, owner: o.Handle(), path: path, name: name, completion: completion, next: o.tweens,
	}
	o.tweens = made
	if pose := o.Pose(); t.Component == nil && path.id == positionProperty {
		made.direct, made.dirty = &pose.Local.Position, pose.Dirty
	} else if t.Component == nil && path.id == scaleProperty {
		made.direct, made.dirty = &pose.Local.Scale, pose.Dirty
	}
	return nil
}

// CancelAnimations stops the animations of a property, which stays where it is.
// Without a name it stops all of the target's; for an object, its components' too.
func (t Target) CancelAnimations(name hash.Hash) error {
	if name == 0 {
		for other := t.Object.tweens; other != nil; other = other.next {
			if t.Component == nil || other.target == t {
				other.stop()
			}
		}
		return nil
	}
	path, _, err := t.read(name, PropertyOptions{})
	for other := t.Object.tweens; other != nil && err == nil; other = other.next {
		other.yieldTo(t, path)
	}
	return t.explain(name, err)
}

// yieldTo gives up the elements that path covers, if it is the same property.
func (t *tween) yieldTo(target Target, path propertyPath) {
	if t.target != target || t.path.id != path.id {
		return
	}
	if t.elements &^= path.elements; path.elements == 0 {
		t.stop()
	}
}

// Update advances every tween, and only then runs the completion callbacks.
func (s *tweenSystem) Update(dt float32) {
	anyEnded := false
	for _, t := range s.tweens {
		if !t.started && t.elements != 0 && !t.timeline.Waiting(dt) {
			t.start()
		}
	}
	for _, t := range s.tweens {
		if t.elements != 0 {
			t.advance(dt)
		}
		anyEnded = anyEnded || t.elements == 0
	}
	if anyEnded {
		s.removeEnded()
	}
}

// start reads the starting value and takes over from tweens that are running.
func (t *tween) start() {
	for other := t.target.Object.tweens; other != nil; other = other.next {
		if other.started {
			other.yieldTo(t.target, t.path)
		}
	}
	t.started = true
	if whole, _ := t.target.holder().Property(t.path.id, PropertyOptions{}); whole.Kind() == value.KindNumber {
		t.from.X = whole.Float32()
	} else {
		t.from = whole.Vector4()
	}
}

func (t *tween) advance(dt float32) {
	progress, ended := t.timeline.Advance(dt)
	switch {
	case !t.started:
	case t.direct != nil:
		t.writeDirect(progress)
	default:
		t.writeProperty(progress)
	}
	if ended {
		t.finished = true
		t.stop()
	}
}

func (t *tween) writeDirect(progress float32) {
	if t.elements&1 != 0 {
		t.direct.X = vmath.Lerp(progress, t.from.X, t.to.X)
	}
	if t.elements&2 != 0 {
		t.direct.Y = vmath.Lerp(progress, t.from.Y, t.to.Y)
	}
	if t.elements&4 != 0 {
		t.direct.Z = vmath.Lerp(progress, t.from.Z, t.to.Z)
	}
	*t.dirty = transform.Written
}

func (t *tween) writeProperty(progress float32) {
	holder := t.target.holder()
	whole, err := holder.Property(t.path.id, PropertyOptions{})
	if err == nil {
		err = holder.SetProperty(t.path.id, withElements(whole, t.elements, t.from.Lerp(t.to, progress)), PropertyOptions{})
	}
	if err != nil { // a new material or a reload has taken the property away
		t.stop()
	}
}

func (s *tweenSystem) removeEnded() {
	count, kept := len(s.tweens), 0
	for i := range count { // callbacks may append to s.tweens
		t := s.tweens[i]
		if t.elements != 0 {
			s.tweens[kept] = t
			kept++
			continue
		}
		t.unlink()
		if t.completion != nil {
			if t.finished {
				t.completion.Complete(t.target.URL(), t.name)
			}
			t.completion.Release()
		}
		*t = tween{}
		s.spare = append(s.spare, t)
	}
	s.tweens = slices.Delete(s.tweens, kept, count)
}

func (t *tween) unlink() {
	if o := t.owner.Object(); o != nil {
		link := &o.tweens
		for *link != t {
			link = &(*link).next
		}
		*link = t.next
	}
}

// Close releases the callbacks of a world whose objects are all destroyed.
func (s *tweenSystem) Close() { s.removeEnded() }
