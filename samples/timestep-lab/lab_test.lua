local pose = require "runtime.pose"
local test = require "runtime.test"
local time = require "runtime.time"

local function tap(action, times)
	for _ = 1, times do
		test.tap(action)
	end
end

local function text(node)
	return test.within("/lab#hud", function()
		return gui.get_text(gui.get_node(node))
	end)
end

---Plays until the HUD has counted a whole second under the present settings.
local function ticks_a_second()
	test.wait_seconds(2.5)
	return tonumber(text("ticks"):match("(%d+) a second"))
end

for _, fps in ipairs({ 20, 60, 144 }) do
	test.case("the counter holds 60 ticks a second at " .. fps .. " fps", function()
		test.load("/main.collection", { fps = fps })
		test.equal(ticks_a_second(), 60)
	end)
end

test.case("a lower frame rate puts more steps in each frame", function()
	tap("fewer_frames", 3)
	test.equal(ticks_a_second(), 60)
	test.equal(text("frame_rate"), "Frame rate 20 fps")
	test.equal(text("plot"), "Steps in each frame: 3")
end)

test.case("the fixed rate and the time scale both change the ticks", function()
	tap("fewer_steps", 1)
	test.equal(ticks_a_second(), 30)
	tap("faster", 5)
	test.equal(ticks_a_second(), 120)
end)

test.case("one motion is drawn in three ways", function()
	tap("fewer_steps", 3)
	test.wait_steps(3)
	test.wait_frames(2)
	local exact, stride = test.position("/exact").x, 480 * time.fixed_delta()
	test.check(time.alpha() > 0, "between two steps")
	test.equal(test.position("/interpolated").x, exact)
	test.equal(test.position("/extrapolated").x, exact)
	test.near(pose.interpolated_position("/exact").x, exact)
	test.near(pose.interpolated_position("/interpolated").x, exact - stride * (1 - time.alpha()))
	test.near(pose.interpolated_position("/extrapolated").x, exact + stride * time.alpha())
end)

test.case("the hitch key stalls a frame", function()
	test.load()
	local began = os.clock()
	test.tap("hitch")
	test.check(os.clock() - began >= 0.19, "the frame took a fifth of a second")
end)
