-- The tables of gui.clone_tree and gui.get_tree are keyed by hash, but answer to strings too.
local hash, rawget, setmetatable, type = hash, rawget, setmetatable, type

local by_name = {
	__index = function(nodes, id)
		if type(id) == "string" then
			return rawget(nodes, hash(id))
		end
	end,
}

---@param nodes table<hash, node>
---@return table<hash|string, node>
return function(nodes)
	return setmetatable(nodes, by_name)
end
