-- require, in Lua so that a module's errors keep their own file and line.

---@type { find: fun(name: string): function|string|nil, string? }
local private = ...
local error, ipairs, pcall, type = error, ipairs, pcall, type
local loaded = package.loaded

package.preload = package.preload or {}
package.path, package.cpath = package.path or "", package.cpath or ""
package.loaders = {
	function(name)
		local chunk, problem = private.find(name)
		if problem then
			error(problem, 0)
		end
		return chunk
	end,
}

---@param name string
---@return function? chunk
---@return string? reasons
local function search(name)
	local reasons = ""
	for _, loader in ipairs(package.loaders) do
		local found = package.preload[name] or loader(name)
		if type(found) == "function" then
			return found
		end
		reasons = reasons .. (type(found) == "string" and found or "")
	end
	return nil, reasons
end

---@type table<string, true>
local loading = {}

---@param name string
---@return any
function require(name)
	if type(name) ~= "string" then
		error("bad argument #1 to 'require' (string expected, got " .. type(name) .. ")", 2)
	elseif loaded[name] then
		return loaded[name]
	elseif loading[name] then
		error("loop or previous error loading module '" .. name .. "'", 2)
	end
	local chunk, reasons = search(name)
	if not chunk then
		error("module '" .. name .. "' not found:" .. reasons, 2)
	end
	loading[name] = true
	local ok, module = pcall(chunk, name)
	loading[name] = nil
	if not ok then
		error(module, 0)
	end
	if module ~= nil then
		loaded[name] = module
	elseif loaded[name] == nil then
		loaded[name] = true
	end
	return loaded[name]
end
