-- What the two sides say to each other. Each datagram is complete in itself, so a lost one needs no repair.
local M = {
	HOST = "127.0.0.1",
	---Seconds of silence after which the other side counts as gone.
	TIMEOUT = 2,
	---The most datagrams read in a step, so that a flood cannot stall the game.
	BATCH = 256,
}

---@class ShipState
---@field id integer
---@field x number
---@field y number
---@field angle number
---@field score integer

---@class State
---@field you integer the id of the receiver's ship
---@field star vector3
---@field ships ShipState[]

---@return integer
function M.port()
	return sys.get_config_int("game.port")
end

---@param thrust vector3 each axis from -1 to 1
---@return string
function M.encode_input(thrust)
	return ("input %d %d"):format(thrust.x * 100, thrust.y * 100)
end

---@param datagram string
---@return vector3? thrust at most 1 long, whatever was sent; nil if this is no input
function M.decode_input(datagram)
	local x, y = datagram:match("^input (%-?%d%d?%d?) (%-?%d%d?%d?)$")
	if x then
		local thrust = vmath.vector3(tonumber(x), tonumber(y), 0)
		return thrust / math.max(vmath.length(thrust), 100)
	end
end

---@param arena Arena
---@param you Ship
---@return string
function M.encode_state(arena, you)
	local lines = { ("state %d %d %d"):format(you.id, arena.star.x, arena.star.y) }
	for _, ship in ipairs(arena.ships) do
		table.insert(lines, ("ship %d %d %d %d %d"):format(ship.id, ship.position.x * 10, ship.position.y * 10, math.deg(ship.angle) % 360, ship.score))
	end
	return table.concat(lines, "\n")
end

---@param datagram string
---@return State?
function M.decode_state(datagram)
	local you, star_x, star_y = datagram:match("^state (%d+) (%d+) (%d+)")
	if not you then
		return nil
	end
	local state = { you = tonumber(you), star = vmath.vector3(tonumber(star_x), tonumber(star_y), 0), ships = {} }
	for id, x, y, degrees, score in datagram:gmatch("ship (%d+) (%d+) (%d+) (%d+) (%d+)") do
		table.insert(state.ships, { id = tonumber(id), x = x / 10, y = y / 10, angle = math.rad(degrees), score = tonumber(score) })
	end
	return state
end

return M
