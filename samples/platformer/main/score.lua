---What a run is worth, and the best score, which is kept between games.
local M = {}

---@class Run
---@field coins integer how many were collected
---@field all_coins integer how many the level has
---@field beetles integer how many were stomped
---@field seconds integer
---@field finished boolean whether the hero has reached the flag

local COIN, BEETLE, SPARE_SECOND = 10, 50, 5
local PAR_SECONDS = 120

---@return string
local function save_file()
	return sys.get_save_file("lantern-trail", "best")
end

---@param run Run
---@return integer
function M.of(run)
	local spare_seconds = run.finished and math.max(0, PAR_SECONDS - run.seconds) or 0
	return run.coins * COIN + run.beetles * BEETLE + spare_seconds * SPARE_SECOND
end

---Returns 0 when nothing is saved, or the save is damaged.
---@return integer
function M.best()
	local ok, saved = pcall(sys.load, save_file())
	return ok and tonumber(saved.best) or 0
end

---Saves a run's score if it beats the best.
---@param run Run
---@return boolean is_record
function M.submit(run)
	local is_record = M.of(run) > M.best()
	if is_record then
		sys.save(save_file(), { best = M.of(run) })
	end
	return is_record
end

return M
