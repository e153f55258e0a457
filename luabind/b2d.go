package luabind

import (
	"math"
	"slices"

	"example.com/gameruntime/internal/lua"
	"example.com/gameruntime/internal/value"
	"example.com/gameruntime/internal/vmath"
	"example.com/gameruntime/physics"
)

var (
	b2WorldClass = &lua.Class{Name: "b2World", Doc: "The physics of one collection."}
	b2BodyClass  = &lua.Class{Name: "b2Body", Doc: "The body of a collision object."}
	b2ShapeClass = &lua.Class{Name: "b2Shape", Doc: "One fixture of a body."}
	b2JointClass = &lua.Class{Name: "b2Joint", Doc: "A joint made by b2d.joint."}
)

type (
	b2World struct{ *physics.World }
	b2Body  struct{ *physics.Body }
	b2Shape struct{ *physics.Fixture }
	b2Joint struct{ *physics.Joint }
)

func (b2World) Class() *lua.Class { return b2WorldClass }
func (b2Body) Class() *lua.Class  { return b2BodyClass }
func (b2Shape) Class() *lua.Class { return b2ShapeClass }
func (b2Joint) Class() *lua.Class { return b2JointClass }

var _ = declare(func(h *host) lua.Module {
	return lua.Module{
		Name: "b2d", Doc: "Direct access to bodies, fixtures and joints, as in Defold's Box2D 2 back end.",
		Classes: []*lua.Class{b2WorldClass, b2BodyClass, b2JointClass},
		Functions: []lua.Function{
			lua.Func("get_world(): b2World", "Returns the physics of the caller's collection.",
				func(c *lua.Call) { c.Return(lua.Wrap(b2World{h.physicsSystem(c).Physics})) }),
			lua.Func("get_body(url: url|hash|string): b2Body", "Returns the body of a collision object.",
				func(c *lua.Call) { c.Return(lua.Wrap(b2Body{h.collisionObject(c, c.Arg(1)).Body})) }),
			lua.Func("get_version(): table", "Returns Box2D's version, major, middle and minor; major is always 2.", func(c *lua.Call) {
				c.Return(value.Record(
					value.Field("version", value.String("2.3.2")),
					value.Field("major", value.Number(2)), value.Field("middle", value.Number(3)), value.Field("minor", value.Number(2))))
			}),
		},
	}
})

var _ = declare(func(*host) lua.Module {
	const filters = ", filter?: table"
	return lua.Module{
		Name: "b2d.world", Doc: "Searches of a world. A filter has category_bits, mask_bits and group_index.",
		Functions: []lua.Function{
			lua.Func("overlap_aabb(world: b2World, aabb: table"+filters+", max_results?: integer): table[], table",
				"Returns the fixtures whose bounds reach into the box from aabb.lower to aabb.upper.", func(c *lua.Call) {
					low, high := finiteVector(c.Arg(2).Field("lower")), finiteVector(c.Arg(2).Field("upper"))
					if low.X > high.X || low.Y > high.Y {
						c.Arg(2).Errorf("lower must not be above or to the right of upper")
					}
					returnHits(c, worldArg(c).OverlapBox(low, high, queryArg(c.Arg(3))), c.Arg(4), overlapInfo)
				}),
			lua.Func("overlap_shape(world: b2World, shape: table"+filters+", max_results?: integer): table[], table",
				"Returns the fixtures that a shape overlaps.", func(c *lua.Call) {
					returnHits(c, worldArg(c).CastShape(shapeArg(c.Arg(2)), vmath.Vec3{}, queryArg(c.Arg(3))), c.Arg(4), overlapInfo)
				}),
			lua.Func("cast_ray(world: b2World, origin: vector3, translation: vector3"+filters+", max_results?: integer): table[], table",
				"Returns the hits of a ray, nearest first.", func(c *lua.Call) { returnHits(c, castRayArgs(c, false), c.Arg(5), castInfo) }),
			lua.Func("cast_ray_closest(world: b2World, origin: vector3, translation: vector3"+filters+"): table?",
				"Returns the nearest hit of a ray, or nil.", func(c *lua.Call) {
					result := value.Nil
					if hits := castRayArgs(c, true); len(hits) > 0 {
						result = addVisits(castInfo(hits[0]).Table(), hits)
					}
					c.Return(result)
				}),
			lua.Func("cast_shape(world: b2World, shape: table, translation: vector3"+filters+", max_results?: integer): table[], table",
				"Returns what a moving shape would hit, nearest first.", func(c *lua.Call) {
					returnHits(c, worldArg(c).CastShape(shapeArg(c.Arg(2)), finiteVector(c.Arg(3)), queryArg(c.Arg(4))), c.Arg(5), castInfo)
				}),
		},
	}
})

func worldArg(c *lua.Call) *physics.World { return lua.As[b2World](c.Arg(1), "b2World").World }

// Box2D's filters have 16 bits, and Lua's numbers hold 53.
const allBox2DGroups, exactGroups = math.MaxUint16, 1<<53 - 1

// groupsArg reads filter bits. All of Box2D's 16 stand for all of our groups.
func groupsArg(a lua.Arg) physics.Groups {
	if bits := a.Int(); bits != allBox2DGroups {
		return physics.Groups(bits)
	}
	return physics.AllGroups
}

func groupsValue(groups physics.Groups) value.Value {
	if groups == physics.AllGroups {
		return value.Number(allBox2DGroups)
	}
	return value.Number(groups & exactGroups)
}

func queryArg(filter lua.Arg) physics.Query {
	query := physics.Query{
		Group: lua.Or(filter.Field("category_bits"), groupsArg, physics.AllGroups), Mask: lua.Or(filter.Field("mask_bits"), groupsArg, physics.AllGroups),
		Sensors: true,
	}
	if team := filter.Field("group_index"); !team.IsNil() {
		query.Team = new(team.Int())
	}
	return query
}

func castRayArgs(c *lua.Call, nearest bool) []physics.Hit {
	origin, query := finiteVector(c.Arg(2)), queryArg(c.Arg(4))
	query.Nearest = nearest
	return worldArg(c).CastRay(origin, origin.Add(finiteVector(c.Arg(3))), query)
}

// returnHits returns a list of at most limit hits, or of all for 0, and the search's statistics.
func returnHits(c *lua.Call, hits []physics.Hit, limit lua.Arg, describe func(physics.Hit) value.Value) {
	count := len(hits)
	if most := limit.IntOr(0); most < 0 {
		limit.Errorf("0 or more expected, got %d", most)
	} else if most > 0 {
		count = min(count, most)
	}
	c.Return(value.ListOf(hits[:count], describe), addVisits(new(value.Table), hits))
}

// addVisits adds the statistics of a search. As in Defold's Box2D 2, nodes are not counted.
func addVisits(table *value.Table, hits []physics.Hit) value.Value {
	return table.Add("node_visits", value.Number(0)).Add("leaf_visits", value.Number(len(hits))).Value()
}

func fixtureInfo(fixture *physics.Fixture) value.Value {
	material := fixture.Material()
	return value.Record(
		value.Field("index", value.Number(slices.Index(fixture.Body().Fixtures(), fixture)+1)),
		value.Field("type", value.Number(fixture.Shape().Kind)),
		value.Field("sensor", value.Bool(material.Sensor)),
		value.Field("density", value.Number(float32(material.Density))),
		value.Field("friction", value.Number(float32(material.Friction))),
		value.Field("restitution", value.Number(float32(material.Restitution))),
		value.Field("child_count", value.Number(fixture.Children())))
}

func overlapInfo(hit physics.Hit) value.Value {
	return fixtureInfo(hit.Fixture).Table().Add("body", lua.Wrap(b2Body{hit.Fixture.Body()})).Add("child_index", value.Number(hit.Child+1)).Value()
}

func castInfo(hit physics.Hit) value.Value {
	fixture := overlapInfo(hit)
	return value.Record(
		value.Field("fixture", fixture), value.Field("shape", fixture), value.Field("point", value.Vector3(hit.Point)),
		value.Field("normal", value.Vector3(hit.Normal)), value.Field("fraction", value.Number(hit.Fraction)))
}
