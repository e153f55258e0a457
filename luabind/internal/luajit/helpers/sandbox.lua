-- Takes away what could reach raw memory, or the helpers that can.

---@type Runtime
local runtime = ...

local type, loaded = type, package.loaded

jit = nil
for _, name in ipairs({ "ffi", "jit", "jit.opt", "jit.util" }) do loaded[name] = nil end

for _, name in ipairs({ "load", "loadstring" }) do
	local original = _G[name]
	_G[name] = function(chunk, chunk_name, _, environment) return original(chunk, chunk_name, "t", environment) end
end

local getinfo = debug.getinfo
for name in pairs(debug) do
	if name ~= "traceback" then debug[name] = nil end
end

function debug.getinfo(first, ...)
	-- This function is a level of the stack itself, which the caller does not count.
	local info = getinfo(type(first) == "number" and first + 1 or first, ...)
	if info and info.func and runtime.is_helper(getinfo(info.func, "S").source) then info.func = nil end
	return info
end
