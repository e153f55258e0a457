-- The global socket table, with LuaSocket's adapters for LTN12 streams.

socket.BLOCKSIZE = 2048

---Makes a function that calls the entry of `choices` that its first argument names.
---@param choices table<string, function>
---@return function
function socket.choose(choices)
	return function(name, first, second)
		if type(name) ~= "string" then
			name, first, second = "default", name, first
		end
		local chosen = choices[name] or error("unknown key (" .. name .. ")", 2)
		return chosen(first, second)
	end
end

---Lets the caller treat a stream like its socket.
---@param connection socket.tcp
---@param call function
local function stream(connection, call)
	return setmetatable({
		getfd = function() return connection:getfd() end,
		dirty = function() return connection:dirty() end,
	}, { __call = call })
end

---@param finish fun(connection: socket.tcp) what to do after the last chunk
local function sink(finish)
	return function(connection)
		return stream(connection, function(_, chunk)
			if chunk then
				return connection:send(chunk)
			end
			finish(connection)
			return 1
		end)
	end
end

local function by_length(connection, left)
	return stream(connection, function()
		if left <= 0 then
			return nil
		end
		local chunk, problem = connection:receive(math.min(left, socket.BLOCKSIZE))
		left = left - #(chunk or "")
		return chunk, problem
	end)
end

local function until_closed(connection)
	local closed = false
	return stream(connection, function()
		if closed then
			return nil
		end
		local chunk, problem, rest = connection:receive(socket.BLOCKSIZE)
		if problem ~= "closed" then
			return chunk, problem
		end
		closed = true
		connection:close()
		return rest
	end)
end

local keep_open = sink(function() end)
socket.sinkt = { default = keep_open, ["keep-open"] = keep_open, ["close-when-done"] = sink(function(c) c:close() end) }
socket.sourcet = { default = until_closed, ["until-closed"] = until_closed, ["by-length"] = by_length }
socket.sink, socket.source = socket.choose(socket.sinkt), socket.choose(socket.sourcet)

function socket.connect4(host, port, local_host, local_port)
	return socket.connect(host, port, local_host, local_port, "inet")
end

function socket.connect6(host, port, local_host, local_port)
	return socket.connect(host, port, local_host, local_port, "inet6")
end

return socket
