-- Builds the toys and joins them. The calling script's object has a factory for each kind.
local ROOM = "/room#body"
local FLOOR = 64

local function at(x, y)
	return vmath.vector3(x, y, 0)
end

local CENTRE = at(0, 0)
local AXLES = { { id = "rear", offset = at(-38, -22) }, { id = "front", offset = at(38, -22) } }

---@class Scene
---@field toys url[] the body of everything that moves
---@field crates url[] bottom row first
---@field cart url
---@field weight url
---@field blade url
local Scene = {}
Scene.__index = Scene

---@param kind string
---@param position vector3
---@return url body
function Scene:add(kind, position)
	local body = msg.url(nil, factory.create("#" .. kind, position), "body")
	table.insert(self.toys, body)
	return body
end

local function add_stack(scene, x, rows)
	for row = 1, rows do
		for column = 0, rows - row do
			table.insert(scene.crates, scene:add("crate", at(x + (column - (rows - row) / 2) * 44, FLOOR + row * 41 - 20)))
		end
	end
end

-- The chain starts level, so the weight swings into the stack.
local function add_wrecking_ball(scene, pivot, links)
	local holder, anchor = ROOM, pivot
	for i = 1, links do
		local link = scene:add("link", pivot - at(i * 24 - 12, 0))
		physics.create_joint(physics.JOINT_TYPE_HINGE, link, "pin", at(12, 0), holder, anchor)
		holder, anchor = link, at(-12, 0)
	end
	local reach = links * 24 + 32
	scene.weight = scene:add("weight", pivot - at(reach, 0))
	physics.create_joint(physics.JOINT_TYPE_HINGE, scene.weight, "pin", at(32, 0), holder, anchor)
	-- Light links stretch under a heavy weight, so an unseen rope takes the load.
	physics.create_joint(physics.JOINT_TYPE_FIXED, scene.weight, "rope", CENTRE, ROOM, pivot, { max_length = reach, collide_connected = true })
end

local function add_mill(scene, hub)
	scene.blade = scene:add("blade", hub)
	physics.create_joint(physics.JOINT_TYPE_HINGE, scene.blade, "hub", CENTRE, ROOM, hub,
		{ enable_motor = true, motor_speed = -2, max_motor_torque = 100000 })
end

local function add_cart(scene, position)
	scene.cart = scene:add("cart", position)
	for _, axle in ipairs(AXLES) do
		local wheel = scene:add("wheel", position + axle.offset)
		physics.create_joint(physics.JOINT_TYPE_WHEEL, scene.cart, axle.id, axle.offset, wheel, CENTRE,
			{ local_axis_a = at(0, 1), frequency = 5, damping = 0.7, enable_motor = true, max_motor_torque = 45 })
	end
end

---@return Scene
function Scene.build()
	local scene = setmetatable({ toys = {}, crates = {} }, Scene)
	add_cart(scene, at(110, FLOOR + 46))
	add_stack(scene, 560, 6)
	add_wrecking_ball(scene, at(440, 490), 9)
	add_mill(scene, at(820, 200))
	for i = 1, 4 do
		scene:add("ball", at(760 + i * 26, 300 + i * 60))
	end
	return scene
end

---@param throttle number from -1, to the left, to 1
function Scene:drive(throttle)
	for _, axle in ipairs(AXLES) do
		physics.set_joint_properties(self.cart, axle.id, { motor_speed = -16 * throttle })
	end
end

---@param point vector3
---@return b2Body?
function Scene:body_at(point)
	for _, toy in ipairs(self.toys) do
		local body = b2d.get_body(toy)
		for _, fixture in ipairs(b2d.body.get_fixtures(body)) do
			if b2d.fixture.test_point(body, fixture.index, point) then
				return body
			end
		end
	end
end

---Deletes the toys; their joints end with them.
function Scene:delete()
	for _, toy in ipairs(self.toys) do
		go.delete(toy.path)
	end
end

return Scene
