local test = require "runtime.test"

---@return Scene
local function scene()
	return test.within("/toy#script", function(self)
		return self.scene
	end)
end

local function top_crate()
	local crates = scene().crates
	return test.position(crates[#crates])
end

test.case("the stack stands until the wrecking ball hits it", function()
	local top = top_crate()
	test.wait_steps(30)
	test.near(top_crate(), top, 4)
	test.wait_until(function()
		test.check(vmath.length(test.position(scene().weight) - vmath.vector3(440, 490, 0)) < 255, "the chain holds")
		return top_crate().y < top.y - 40
	end)
end)

test.case("the motor turns the mill", function()
	test.wait_steps(20)
	test.near(go.get(scene().blade, "angular_velocity").z, 2, 0.1)
end)

test.case("the cart drives, also from sleep, and brakes", function()
	test.wait_steps(120)
	test.check(not b2d.body.is_awake(b2d.get_body(scene().cart)), "asleep")
	test.press("right")
	test.wait_until(function()
		return test.position(scene().cart).x > 160
	end, 2)
	test.release("right")
	test.wait_steps(90)
	test.near(go.get(scene().cart, "linear_velocity").x, 0, 5)
end)

test.case("the mouse lifts a crate and lets it fall", function()
	local top = top_crate()
	test.move_mouse(top.x, top.y)
	test.press("grab")
	test.wait_steps(2)
	test.move_mouse(650, 560)
	test.wait_steps(40)
	test.near(top_crate(), vmath.vector3(650, 560, 0), 10)
	test.release("grab")
	test.wait_steps(30)
	test.check(top_crate().y < 500, "it fell")
end)

test.case("the wind lifts crates", function()
	local top = top_crate()
	test.press("wind")
	test.wait_steps(30)
	test.check(top_crate().y > top.y + 20, "it rose")
end)

test.case("a tap between two steps blasts, and reset builds anew", function()
	test.load("/main.collection", { fps = 240 })
	local top, count = top_crate(), #scene().toys
	test.move_mouse(top.x, top.y - 30)
	test.tap("blast")
	test.wait_steps(10)
	test.check(top_crate().y > top.y + 50, "thrown up")
	test.tap("drop")
	test.wait_steps(1)
	test.equal(#scene().toys, count + 1)
	local old_cart = scene().cart
	test.tap("reset")
	test.wait_steps(2)
	test.near(top_crate(), top, 2)
	test.equal(#scene().toys, count)
	test.check(not test.exists(old_cart), "the old toys are gone")
end)
