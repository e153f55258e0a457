package luabind

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gameruntime/internal/asset"
	"example.com/gameruntime/internal/component/gui"
	"example.com/gameruntime/internal/component/gui/scene"
	"example.com/gameruntime/internal/desc"
	"example.com/gameruntime/internal/lua"
	"example.com/gameruntime/internal/timer"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
	"example.com/gameruntime/runtime"
)

var _ = onNewGame(func(s *Scripts) {
	runtime.Shared[gui.Scripting](s.config.Engine).Load = func(l *asset.Loader, ref desc.Ref) (gui.ScriptFile, error) {
		loaded, err := s.loadScript(l, guiScript, ref)
		return guiScriptFile{loaded}, err
	}
})

// instanceGlobal is the key under which Defold keeps the running self in _G.
// GUI libraries read it to notice that a scene was loaded afresh.
var instanceGlobal = value.Number(3700146495)

type guiScriptFile struct{ script *script }

// Start implements gui.ScriptFile.
func (f guiScriptFile) Start(g *gui.GUI, timers *timer.Set) gui.Script {
	i := &instance{script: f.script, origin: g.Origin(), component: g, timers: timers}
	i.open()
	return guiInstance{i}
}

type guiInstance struct{ *instance }

// Update implements gui.Script.
func (i guiInstance) Update(dt float32) {
	if !i.initFailed {
		i.run(eventUpdate, value.Number(dt))
	}
}

// Close implements gui.Script.
func (i guiInstance) Close() { i.close() }

// callerGUI returns the component of the running .gui_script.
func (h *host) callerGUI(c *lua.Call) *gui.GUI {
	i := h.current()
	if i == nil || i.script.kind != guiScript {
		c.Errorf("You can only access gui.* functions and values from a gui script instance (.gui_script file)")
	}
	return i.component.(*gui.GUI)
}

func (h *host) scene(c *lua.Call) *scene.Scene { return h.callerGUI(c).Scene }

var _ = declare(func(h *host) lua.Module {
	const highestOrder = 15
	noKeyboard := func(c *lua.Call) { h.callerGUI(c) }
	return lua.Module{
		Name: "gui", Doc: "The nodes of a GUI scene, for its .gui_script.",
		Constants: guiConstants(), Classes: []*lua.Class{nodeClass},
		Functions: []lua.Function{
			lua.Func("get_width(): number", "Returns the width that the layout in use is made for.", func(c *lua.Call) {
				c.Return(value.Number(h.scene(c).Size().X))
			}),
			lua.Func("get_height(): number", "Returns the height that the layout in use is made for.", func(c *lua.Call) {
				c.Return(value.Number(h.scene(c).Size().Y))
			}),
			lua.Func("get_layout(): hash", `Returns the layout in use; the default one is hash("").`, func(c *lua.Call) {
				c.Return(value.Hash(h.scene(c).Layout()))
			}),
			lua.Func("get_layouts(): table<hash, vector3>", "Returns the size of each layout.", func(c *lua.Call) {
				var layouts []value.Entry
				for id, size := range h.scene(c).Layouts {
					layouts = append(layouts, value.Entry{Key: value.Hash(id), Value: value.Vector3(vmath.Vec3{X: size.X, Y: size.Y})})
				}
				c.Return(value.Record(layouts...))
			}),
			lua.Func("set_layout(layout: hash|string): boolean", "Switches to a layout, and reports whether the scene has it.", func(c *lua.Call) {
				c.Return(value.Bool(h.scene(c).SetLayout(c.Arg(1).Hash())))
			}),
			lua.Func("set_render_order(order: integer)", "Sorts the scene among others, from 0 at the back to 15.", func(c *lua.Call) {
				s, order := h.scene(c), c.Arg(1).Int()
				if s.Order = max(0, min(order, highestOrder)); s.Order != order {
					h.warnf("gui.set_render_order: the order must be from 0 to %d, not %d", highestOrder, order)
				}
			}),
			lua.Func("reset_nodes()", "Gives the nodes of the file their first values, and stops all animations.", func(c *lua.Call) {
				h.scene(c).Reset()
			}),
			lua.Func("set_safe_area_mode(mode: integer)", "Changes nothing, as all of a desktop window is safe.", func(c *lua.Call) {
				h.callerGUI(c)
				c.Arg(1).IntIn(0, len(safeAreaModes)-1)
			}),
			lua.Func("show_keyboard(type: integer, autoclose: boolean)", "Changes nothing, as a desktop has no on-screen keyboard.", noKeyboard),
			lua.Func("hide_keyboard()", "Changes nothing, as a desktop has no on-screen keyboard.", noKeyboard),
			lua.Func("reset_keyboard()", "Changes nothing, as a desktop has no on-screen keyboard.", noKeyboard),
		},
	}
})

var safeAreaModes = []string{"none", "long", "short", "both"}

func guiConstants() []lua.Constant {
	described := func(prefix string, e desc.Enum) []lua.Constant {
		_, names := e.Names()
		return numbered(prefix, names...)
	}
	constants := slices.Concat(
		described("ADJUST_", desc.AdjustFit),
		described("ANCHOR_", desc.XAnchorNone),
		described("BLEND_", desc.BlendAlpha),
		described("CLIPPING_MODE_", desc.ClippingNone),
		described("PIEBOUNDS_", desc.PieEllipse),
		described("PIVOT_", desc.PivotCenter),
		described("SIZE_MODE_", desc.SizeAuto),
		numbered("ANCHOR_", "", "top", "bottom"),
		numbered("TYPE_", "box", "text", "pie", "", "", "particlefx", "custom"),
		numbered("KEYBOARD_TYPE_", "default", "number_pad", "email", "password"),
		numbered("SAFE_AREA_", safeAreaModes...),
	)
	for _, name := range strings.Fields("position rotation euler scale color outline shadow size slice9 inner_radius fill_angle leading tracking") {
		constants = append(constants, lua.Constant{Name: "PROP_" + strings.ToUpper(name), Value: value.String(name)})
	}
	return constants
}

// guiNode is a node as Lua holds it.
type guiNode struct{ *scene.Node }

var nodeClass = &lua.Class{Name: "node", Doc: "A node of a GUI scene.", Meta: map[string]func(*lua.Call){
	"__tostring": func(c *lua.Call) {
		n, _ := lua.Unwrap[guiNode](*c.Arg(1).Value)
		c.Return(value.String(n.String()))
	},
	"__index": func(c *lua.Call) { lua.Raise("Illegal operation, try gui.get_" + c.Arg(2).Text() + "(<node>)") },
	"__newindex": func(c *lua.Call) {
		lua.Raise("Illegal operation, try gui.set_" + c.Arg(2).Text() + "(<node>, <value>)")
	},
}}

// Class implements lua.Object.
func (guiNode) Class() *lua.Class { return nodeClass }

func (n guiNode) String() string {
	if n.Node == nil || n.Removed() {
		return "<deleted node>"
	}
	_, names := n.Type().Names()
	name, at := names[n.Type()], n.Get(scene.Position)
	if n.Type() == desc.NodeText {
		name = n.Text()
	}
	return fmt.Sprintf("%s@(%s, %s, %s)", name, value.Number(at.X), value.Number(at.Y), value.Number(at.Z))
}

// nodeValue wraps a node, or gives nil for none.
func nodeValue(n *scene.Node) value.Value {
	if n == nil || n.Removed() {
		return value.Nil
	}
	return lua.Wrap(guiNode{n})
}

// node accepts a live node of the caller's scene.
func (h *host) node(c *lua.Call, position int) *scene.Node {
	n := lua.As[guiNode](c.Arg(position), "node").Node
	if n.Scene() != h.scene(c) {
		c.Errorf("Node used in the wrong scene")
	}
	if n.Removed() {
		c.Errorf("Deleted node")
	}
	return n
}

func (h *host) optionalNode(c *lua.Call, position int) *scene.Node {
	if c.Arg(position).IsNil() {
		return nil
	}
	return h.node(c, position)
}

// nodeFunc declares a function whose first argument is a node.
func (h *host) nodeFunc(signature, doc string, body func(*lua.Call, *scene.Node)) lua.Function {
	return lua.Func(signature, doc, func(c *lua.Call) { body(c, h.node(c, 1)) })
}
