package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/gameruntime/internal/asset"
	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/diag"
	"example.com/gameruntime/internal/draw"
	"example.com/gameruntime/internal/hash"
	"example.com/gameruntime/internal/input"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
)

// ComponentType is a kind of component, and the system that runs it.
type ComponentType struct {
	// Name is the extension of the component's file, such as "sprite".
	Name string
	// Aliases are other extensions that make this component.
	Aliases []string
	// Priority orders the types within each pass, lowest first.
	Priority int
	// ReadsTransforms has world matrices refreshed before each of its passes.
	ReadsTransforms bool
	// Load reads a component's files, once for all objects made from them. It
	// runs again when one of those files changes. A type that is only a
	// system has no Load.
	Load func(e *Engine, l *asset.Loader, c *desc.Component) (Blueprint, error)
	// NewSystem, if set, runs for every world, so it should be cheap.
	NewSystem func(*World) System

	index int
}

// componentTypes is complete before main starts, and constant from then on.
var componentTypes []*ComponentType

// Register adds a component type. Call it while packages are initialised.
func Register(t *ComponentType) *ComponentType {
	componentTypes = append(componentTypes, t)
	slices.SortFunc(componentTypes, func(a, b *ComponentType) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.Name, b.Name))
	})
	for i, registered := range componentTypes {
		registered.index = i
	}
	return t
}

func componentTypeNamed(name string) *ComponentType {
	for _, t := range componentTypes {
		if t.Load != nil && (t.Name == name || slices.Contains(t.Aliases, name)) {
			return t
		}
	}
	return nil
}

// Blueprint is a loaded component, ready to be put on objects.
type Blueprint interface {
	// Create makes a component that embeds base. System is what the type's
	// NewSystem returned for the object's world. The object's world matrix is
	// ready, but its other components may not exist yet.
	Create(system System, base Base) (Component, error)
}

// System is one component type's state in one world. It takes part in a pass
// by having that pass's method: see FixedUpdater and the interfaces after it.
type System any

// The passes of a System.
type (
	// FixedUpdater runs in each fixed step.
	FixedUpdater interface{ FixedUpdate(dt float32) }
	// FixedStager runs in the stages around FixedUpdate. A stage that no
	// system wants is skipped, flush and all.
	FixedStager interface {
		WantsStage(Stage) bool
		RunStage(stage Stage, dt float32)
	}
	// Updater runs once a frame, after the fixed steps.
	Updater interface{ Update(dt float32) }
	// LateUpdater runs once a frame, after every Update.
	LateUpdater interface{ LateUpdate(dt float32) }
	// Drawer submits what is to be drawn this frame.
	Drawer interface{ Draw(*draw.Scene) }
	// PostUpdater runs after drawing, before deleted objects are destroyed.
	PostUpdater interface{ PostUpdate() }
	// StateHasher adds what its objects' transforms do not show to the state hash.
	StateHasher interface{ HashState(*StateHash) }
	// Closer is told when its world has been emptied for good.
	Closer interface{ Close() }
)

// Component is one part of a live object. It embeds Base, and may have the
// methods of Initializer and the interfaces after it.
type Component interface {
	Core() *Base
	// Destroy takes the component out of its system.
	Destroy()
}

// The optional methods of a Component.
type (
	// Initializer runs once all objects of the load or spawn exist. A failure
	// deletes a spawned object.
	Initializer interface{ Init() (ok bool) }
	// Joiner is told when its object starts to take part in the passes.
	Joiner interface{ Join() }
	// Finalizer runs before any object of the same deletion is destroyed.
	Finalizer interface{ Final() }
	// Receiver gets messages, which it must not keep. When it gets enable or
	// disable, Base.Enabled has been changed already.
	Receiver interface{ Receive(*Message) }
	// InputReceiver gets actions while its object has input focus.
	InputReceiver interface {
		Input(*input.Action) (consumed bool)
	}
	// Reloader is given the new blueprint after one of its files has changed.
	Reloader interface{ Reload(Blueprint) }
)

// Slot is a component's place in a prototype.
type Slot struct {
	ID   hash.Hash
	Type *ComponentType
	// At is where the component is declared.
	At diag.Pos
	// Transform places the component on its object.
	Transform vmath.Transform

	// offset is Transform as a matrix, or nil if it changes nothing.
	offset     *vmath.Mat4
	blueprint  Blueprint
	properties []desc.Property
}

// Base is what all components have.
type Base struct {
	Object *Object
	Slot   *Slot
	// Enabled follows the enable and disable messages.
	Enabled bool
	// Joined is false until the world's first update after the spawn.
	Joined bool

	listIndex int32
}

// Core implements Component.
func (b *Base) Core() *Base { return b }

// Active reports whether the component should be updated and drawn.
func (b *Base) Active() bool { return b.Enabled && b.Joined }

// World returns the world of the component's object.
func (b *Base) World() *World { return b.Object.world }

// URL returns the component's address.
func (b *Base) URL() value.URL {
	return value.URL{Socket: b.Object.world.socket, Path: b.Object.id, Fragment: b.Slot.ID}
}

// Origin returns the place that the component's relative addresses start from.
func (b *Base) Origin() value.Origin { return value.Origin{URL: b.URL(), Prefix: b.Object.prefix} }

// WorldMatrix returns the component's exact place as of the last refresh. The
// result is scratch or the object's own matrix: read it at once, and only read.
func (b *Base) WorldMatrix(scratch *vmath.Mat4) *vmath.Mat4 {
	return b.offset(b.Object.WorldMatrix(), scratch)
}

// DrawnMatrix is WorldMatrix for the Draw pass, blended between fixed steps.
func (b *Base) DrawnMatrix(scratch *vmath.Mat4) *vmath.Mat4 {
	return b.offset(b.Object.world.transforms.Drawn(b.Object.index, scratch), scratch)
}

func (b *Base) offset(object, scratch *vmath.Mat4) *vmath.Mat4 {
	if b.Slot.offset == nil {
		return object
	}
	*scratch = object.Mul(b.Slot.offset)
	return scratch
}

// Warnf logs a warning that names the component.
func (b *Base) Warnf(format string, args ...any) {
	b.World().engine.Log.Warnf(b.Slot.At, "%s: %w", b.URL(), fmt.Errorf(format, args...))
}

// List is a dense list of a system's components. Removing one moves the last
// into its place, as in Defold. A component can be in one List.
type List[T Component] struct{ Items []T }

// Add appends a component.
func (l *List[T]) Add(component T) {
	component.Core().listIndex = int32(len(l.Items))
	l.Items = append(l.Items, component)
}

// Remove takes out a component that was added.
func (l *List[T]) Remove(component T) {
	i, last := component.Core().listIndex, len(l.Items)-1
	l.Items[i] = l.Items[last]
	l.Items[i].Core().listIndex = i
	clear(l.Items[last:])
	l.Items = l.Items[:last]
}
