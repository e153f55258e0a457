local maze = require "maze"
local nav = require "runtime.nav"
local pose = require "runtime.pose"
local test = require "runtime.test"

local SHUT_GATE, OPEN_GATE = vmath.vector3(460, 500, 0), vmath.vector3(460, 380, 0)

local function game()
	return test.within("/maze#script", function(self)
		return { outcome = self.outcome, chasers = self.chasers }
	end)
end

---@return vector3[]
local function gem_positions()
	local positions = {}
	for y, row in ipairs(tilemap.get_tiles("/maze#map", "maze")) do
		for x, tile in ipairs(row) do
			if tile == 2 then
				table.insert(positions, vmath.vector3(x * 40 - 20, y * 40 - 20, 0.5))
			end
		end
	end
	return positions
end

test.case("the runner takes gems, and walls stop it", function()
	test.load()
	local gems = maze.gems
	test.press("left")
	test.wait_steps(45)
	test.near(test.position("/runner").x, 360 + 14, 1)
	test.equal(maze.gems, gems - 2)
end)

test.case("gates flip on a key, and by themselves", function()
	test.load()
	test.check(nav.is_wall(maze.grid, SHUT_GATE) and not nav.is_wall(maze.grid, OPEN_GATE))
	test.tap("gates")
	test.check(not nav.is_wall(maze.grid, SHUT_GATE) and nav.is_wall(maze.grid, OPEN_GATE))
	go.delete_all(game().chasers)
	test.wait_seconds(5.1)
	test.check(nav.is_wall(maze.grid, SHUT_GATE), "shut again")
end)

test.case("no gem is ever walled in", function()
	test.load()
	for _ = 1, 2 do
		for _, gem in ipairs(gem_positions()) do
			test.check(nav.find_path(maze.grid, test.position("/runner"), gem, 14), "a way to " .. tostring(gem))
		end
		test.tap("gates")
	end
end)

test.case("chasers find the runner through the changing maze, and R starts again", function()
	test.load()
	pose.teleport(vmath.vector3(460, 340, 0.5), "/runner")
	test.wait_until(function()
		return game().outcome
	end, 20)
	test.check(game().outcome:find("Caught"))
	test.tap("restart")
	test.equal(game().outcome, nil)
	test.equal(#game().chasers, 4)
	test.equal(maze.gems, #gem_positions())
end)

test.case("the last gem wins", function()
	test.load()
	for _, chaser in ipairs(game().chasers) do
		nav.set_speed(0, chaser)
	end
	for _, gem in ipairs(gem_positions()) do
		pose.teleport(gem, "/runner")
		test.wait_steps(1)
	end
	test.equal(game().outcome, "You took every gem!")
end)
