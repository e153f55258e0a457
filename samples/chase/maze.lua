-- The tile map is the maze's only state: drawing, collision and navigation all follow tilemap.set_tile.
local nav = require "runtime.nav"

local MAP, LAYER, CELL = "/maze#map", "maze", 40
local FLOOR, GEM, SHUT, OPEN = 1, 2, 4, 5

---@class Maze
---@field grid nav.grid
---@field gems integer how many are left
local M = {}

---@type integer[][] the tiles of the file, by row and column
local drawn

---@param change fun(now: integer, at_first: integer): integer
local function change_tiles(change)
	for y, row in ipairs(drawn) do
		for x, at_first in ipairs(row) do
			tilemap.set_tile(MAP, LAYER, x, y, change(tilemap.get_tile(MAP, LAYER, x, y), at_first))
		end
	end
end

---Puts every gem and gate back.
function M.reset()
	drawn = drawn or tilemap.get_tiles(MAP, LAYER)
	M.grid = M.grid or nav.grid_from_tilemap(MAP)
	M.gems = 0
	change_tiles(function(_, at_first)
		M.gems = M.gems + (at_first == GEM and 1 or 0)
		return at_first
	end)
end

---Opens the shut gates, and shuts the open ones.
function M.flip_gates()
	change_tiles(function(now)
		return now == SHUT and OPEN or now == OPEN and SHUT or now
	end)
end

---@param position vector3
---@return boolean taken
function M.take_gem(position)
	local x, y = math.floor(position.x / CELL) + 1, math.floor(position.y / CELL) + 1
	if tilemap.get_tile(MAP, LAYER, x, y) ~= GEM then
		return false
	end
	tilemap.set_tile(MAP, LAYER, x, y, FLOOR)
	M.gems = M.gems - 1
	return true
end

return M
