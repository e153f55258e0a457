-- The lab's settings: lab.script turns them, and the HUD shows them.
local time = require "runtime.time"

---@class Dial
---@field values number[]
---@field index integer which of the values is chosen
---@field apply fun(value: number)
local Dial = {}
Dial.__index = Dial

---@return number
function Dial:value()
	return self.values[self.index]
end

---Chooses a neighbouring value, and stops at the ends.
---@param by integer
function Dial:turn(by)
	self.index = vmath.clamp(self.index + by, 1, #self.values)
	self.apply(self:value())
end

---@type table<string, Dial>
return {
	step_rate = setmetatable({ values = { 2, 5, 10, 20, 30, 60, 120, 240 }, index = 6, apply = time.set_fixed_frequency }, Dial),
	-- 0 leaves the frame rate to the display.
	frame_rate = setmetatable({ values = { 5, 10, 20, 30, 45, 0 }, index = 6, apply = sys.set_update_frequency }, Dial),
	time_scale = setmetatable({ values = { 0, 0.1, 0.25, 0.5, 1, 2, 4 }, index = 5, apply = time.set_scale }, Dial),
}
