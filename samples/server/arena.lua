-- The rules. Only the server runs them.
local LEFT, RIGHT, BOTTOM, TOP = 30, 930, 74, 566
local THRUST, DRAG, REACH = 1400, 3.5, 40
local SEATS = 4

---@class Ship
---@field id integer its seat, from 1
---@field position vector3
---@field velocity vector3
---@field thrust vector3
---@field angle number
---@field score integer

---@class Arena
---@field ships Ship[]
---@field star vector3
local Arena = {}
Arena.__index = Arena

---@return Arena
function Arena.new()
	return setmetatable({ ships = {}, star = vmath.vector3(720, 320, 0) }, Arena)
end

---@return Ship? ship nil if every seat is taken
function Arena:join()
	for id = 1, SEATS do
		if not self.ships[id] or self.ships[id].id ~= id then
			local position = vmath.vector3(id * 120, 320, 0)
			table.insert(self.ships, id, { id = id, position = position, velocity = vmath.vector3(), thrust = vmath.vector3(), angle = 0, score = 0 })
			return self.ships[id]
		end
	end
end

---@param leaver Ship
function Arena:leave(leaver)
	for i, ship in ipairs(self.ships) do
		if ship == leaver then
			table.remove(self.ships, i)
			return
		end
	end
end

---@param dt number
function Arena:step(dt)
	for _, ship in ipairs(self.ships) do
		ship.velocity = ship.velocity + (ship.thrust * THRUST - ship.velocity * DRAG) * dt
		local wanted = ship.position + ship.velocity * dt
		ship.position = vmath.vector3(vmath.clamp(wanted.x, LEFT, RIGHT), vmath.clamp(wanted.y, BOTTOM, TOP), 0)
		if vmath.length(ship.velocity) > 1 then
			ship.angle = math.atan2(ship.velocity.y, ship.velocity.x)
		end
		if vmath.length(ship.position - self.star) < REACH then
			ship.score = ship.score + 1
			self.star = vmath.vector3(math.random(LEFT, RIGHT), math.random(BOTTOM, TOP), 0)
		end
	end
end

return Arena
