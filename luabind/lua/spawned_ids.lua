-- The table of ids from collectionfactory.create takes strings as well as hashes.

local hash, rawget, setmetatable, type = hash, rawget, setmetatable, type

local metatable = {
	__index = function(ids, key)
		return type(key) == "string" and rawget(ids, hash(key)) or nil
	end,
}

---@param ids table<hash, hash>
---@return table<hash|string, hash>
return function(ids)
	return setmetatable(ids, metatable)
end
