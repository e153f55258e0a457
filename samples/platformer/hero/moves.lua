---How the hero moves, in pixels and seconds. Change a number and save: the running game follows.
local M = {
	RUN_SPEED = 120,
	JUMP_SPEED = 320,
	BOUNCE_SPEED = 330,
	JUMP_MEMORY = 0.12, -- a jump pressed this long before landing still happens
}

local GROUND_GRIP, AIR_GRIP = 1100, 750
local JUMP_GRAVITY, CUT_GRAVITY, FALL_GRAVITY = 900, 2200, 1100
local MAX_FALL_SPEED = 340

---Returns the sideways speed one step later.
---@param speed number
---@param steering number from -1, left, to 1, right
---@param grounded boolean
---@param dt number
---@return number
function M.run(speed, steering, grounded, dt)
	local grip = (grounded and GROUND_GRIP or AIR_GRIP) * dt
	return speed + vmath.clamp(steering * M.RUN_SPEED - speed, -grip, grip)
end

---Returns the upward speed one step later. Letting go of the button cuts a jump short.
---@param speed number
---@param jump_held boolean
---@param dt number
---@return number
function M.fall(speed, jump_held, dt)
	local gravity = speed <= 0 and FALL_GRAVITY or jump_held and JUMP_GRAVITY or CUT_GRAVITY
	return math.max(speed - gravity * dt, -MAX_FALL_SPEED)
end

return M
