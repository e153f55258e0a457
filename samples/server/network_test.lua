-- A test's game is a client. These tests start the server's object in that same game, on a free port.
local Arena = require "arena"
local protocol = require "protocol"
local test = require "runtime.test"

local function open_socket()
	local udp = assert(socket.udp())
	assert(udp:setsockname(protocol.HOST, 0))
	return udp, select(2, udp:getsockname())
end

---@return hash server
local function start_both_sides()
	local placeholder, port = open_socket()
	test.load("/main.collection", { settings = { ["game.port"] = port } })
	placeholder:close()
	return factory.create("/main#server")
end

local function await_status(pattern)
	test.wait_until(function()
		return label.get_text("/collection0/client#status"):find(pattern)
	end)
end

test.case("the client's keys fly its ship on the server to the star", function()
	start_both_sides()
	await_status("^You: 0$")
	test.press("right")
	await_status("^You: 1$")
end)

test.case("a second player shows up, and is dropped when it falls silent", function()
	start_both_sides()
	await_status("^You: 0$")
	local other = open_socket()
	other:sendto("input 0 0", protocol.HOST, protocol.port())
	await_status("Player 2: 0")
	await_status("^You: 0$")
	other:close()
end)

test.case("the client waits when the server falls silent", function()
	local server, port = open_socket()
	test.load("/main.collection", { settings = { ["game.port"] = port } })
	await_status("^Waiting")
	server:settimeout(5)
	local _, host, client_port = server:receivefrom()
	server:sendto("state 1 100 100\nship 1 2000 2000 0 0", host, client_port)
	await_status("^You: 0$")
	await_status("^Waiting")
	server:close()
end)

test.case("the server takes nothing but bounded input", function()
	for _, datagram in ipairs({ "", "input", "input nan 0", "input 1e9 0", "input 1 2 3" }) do
		test.equal(protocol.decode_input(datagram), nil, datagram)
	end
	test.near(protocol.decode_input("input -999 0"), vmath.vector3(-1, 0, 0))
end)

test.case("the arena has four seats, and gives out a freed one again", function()
	local arena = Arena.new()
	local ships = { arena:join(), arena:join(), arena:join(), arena:join() }
	test.equal(arena:join(), nil)
	arena:leave(ships[2])
	test.equal(arena:join().id, 2)
end)
