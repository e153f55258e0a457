local animator = require "runtime.animator"
local character = require "runtime.character"
local pose = require "runtime.pose"
local test = require "runtime.test"
local score = require "main.score"

local HERO, FERRY, LIFT = "level:/hero", "level:/ferry", "level:/lift"
local TILE = 16

---Calls a function as the hero's script, with no arguments.
---@param body function
local function as_hero(body)
	return test.within(HERO .. "#script", function() return body() end)
end

---@return boolean
local function is_hurt()
	return test.get(HERO .. "#script", "hurt")
end

---@param field string
local function game(field)
	return test.within("/game#script", function(self) return self[field] end)
end

---@param screen string
local function wait_for_screen(screen)
	test.wait_until(function() return game("screen") == screen end)
end

---@param options? table those of `test.load`
local function start(options)
	test.load("/main/main.collection", options)
	wait_for_screen("title")
	test.tap("menu")
	wait_for_screen("playing")
end

---Waits until an object is right of a line, given in tiles.
local function pass(object, x)
	test.wait_until(function() return test.position(object).x > x * TILE end)
end

local function land()
	test.wait_until(function() return as_hero(character.has_ground_contact) end)
end

---Runs to x, in tiles, and jumps as far as possible.
local function leap(x)
	test.press("right")
	pass(HERO, x)
	test.press("jump")
	test.wait_steps(10)
	land()
	test.release("jump")
	test.wait_frames()
	test.check(not is_hurt(), "unhurt after the leap from " .. x)
end

local function leap_beetle()
	test.press("right")
	test.wait_until(function()
		local eyes = test.position(HERO) + vmath.vector3(0, 5, 0)
		return as_hero(function() return physics.raycast(eyes, eyes + vmath.vector3(2 * TILE, 0, 0), { hash("beetle") }) end)
	end)
	leap(test.position(HERO).x / TILE)
end

local function run_to(x)
	test.press("right")
	pass(HERO, x)
	test.release("right")
	test.wait_steps(10)
end

---Puts the hero somewhere, given in tiles.
local function drop_at(x, y)
	as_hero(function() pose.teleport(vmath.vector3(x * TILE, y * TILE, go.get_position().z)) end)
	test.wait_steps(2)
end

test.case("the level can be played to the end, and the best score is kept", function()
	start()
	leap(17.5) -- the brook
	leap_beetle()
	run_to(47)
	test.wait_until(function() return test.position(FERRY).x < 49.8 * TILE end)
	run_to(49)
	pass(FERRY, 57)
	leap(58.5) -- over the spikes, by the planks
	leap(63)
	run_to(70)
	test.wait_until(function() return test.position(LIFT).y < 3.8 * TILE end)
	run_to(72)
	test.wait_until(function() return test.position(LIFT).y > 9 * TILE end)
	leap_beetle()
	leap(92.5) -- to the pillar
	leap(98.3)
	leap_beetle()
	wait_for_screen("won")

	local run = game("run")
	test.check(run.coins >= 10, "coins on the way")
	test.equal(score.best(), score.of(run))

	test.release("right")
	test.tap("menu")
	wait_for_screen("title")
	test.equal(test.within("/game#hud", function() return gui.get_text(gui.get_node("best")) end), "BEST " .. score.of(run))
	test.near(test.position(HERO).x, 6.5 * TILE, 0.1, "back at the start")
end)

test.case("a held jump is higher than a tapped one, at any frame rate", function()
	start({ fps = 144 })
	local floor = test.position(HERO).y
	local function height(steps)
		test.press("jump")
		test.wait_steps(steps)
		test.release("jump")
		test.wait_until(function() return as_hero(character.velocity).y < 0 end)
		local top = test.position(HERO).y - floor
		land()
		return top / TILE
	end
	test.near(height(2), 1.8, 0.2, "tapped")
	test.near(height(22), 3.7, 0.1, "held")
end)

test.case("the legs stop against a wall, and the marker stays overhead", function()
	start({ fps = 144 })
	test.press("GAMEPAD_LSTICK_LEFT")
	test.wait_steps(20)
	test.equal(as_hero(animator.state), "run")
	test.near(test.position("level:/marker").x, as_hero(pose.interpolated_position).x)
	test.wait_seconds(1)
	test.equal(as_hero(animator.state), "idle")
end)

test.case("water sends the hero back to the last lantern", function()
	start()
	test.press("right")
	test.wait_until(is_hurt)
	test.release("right")
	test.wait_until(function() return not is_hurt() end)
	test.near(test.position(HERO).x, 9.5 * TILE, 0.1)
end)

test.case("a beetle hurts from the side, and is stomped from above", function()
	start()
	drop_at(37, 6)
	test.wait_until(is_hurt)
	test.wait_until(function() return not is_hurt() end)
	test.equal(game("run").beetles, 0)
	drop_at(37.3, 7)
	test.wait_seconds(1)
	test.equal(game("run").beetles, 1)
	test.check(not is_hurt(), "unhurt")
end)

test.case("planks hold from above, and let the hero drop through", function()
	start()
	drop_at(23.5, 8)
	land()
	test.near(test.position(HERO).y, 7 * TILE, 0.1, "on the plank")
	test.tap("down")
	test.wait_seconds(1)
	test.near(test.position(HERO).y, 4 * TILE, 0.1, "on the ground")
end)

test.case("spikes hurt", function()
	start()
	drop_at(64, 5)
	test.wait_until(is_hurt, 1)
end)

test.case("a pause stops the level", function()
	start()
	test.tap("menu")
	local ferry = test.position(FERRY)
	test.wait_seconds(1)
	test.equal(test.position(FERRY), ferry)
	test.tap("jump")
	test.tap("menu")
	test.wait_steps(5)
	test.check(as_hero(character.has_ground_contact), "a press during the pause is no jump")
	test.check(test.position(FERRY).x > ferry.x, "moving again")
end)
