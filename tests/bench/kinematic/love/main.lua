-- The same runners in LÖVE. Prints milliseconds per frame.
-- Its Box2D makes no kinematic contacts, so the runners are dynamic bodies whose contacts are read and then switched off.
local COUNT, FRAMES, DT, TILE, SIZE = 1000, 200, 1 / 60, 16, 12
local physics = love.physics
physics.setMeter(10)
local world = physics.newWorld(0, 0, false)

local function solid(column, row)
	return row % 4 == 0 or column % 21 == 0
end

local level = physics.newBody(world, 0, 0)
for row = 0, 32 do
	for column = 0, 63 do
		if solid(column, row) then
			local x, y = (column + 0.5) * TILE, (row + 0.5) * TILE
			physics.newFixture(level, physics.newRectangleShape(x, y, TILE, TILE)):setUserData({ column = column, row = row, x = x, y = y })
		end
	end
end

local runners = {}
for i = 0, COUNT - 1 do
	local runner = { x = i % 3 * 336 + 24 + i * 7 % 300, y = i % 8 * 64 + 24, speed = i % 2 == 0 and 120 or -120, fall = 0 }
	runner.body = physics.newBody(world, runner.x, runner.y, "dynamic")
	local fixture = physics.newFixture(runner.body, physics.newRectangleShape(SIZE, SIZE))
	fixture:setGroupIndex(-1)
	fixture:setUserData(runner)
	runners[i + 1] = runner
end

world:setCallbacks(nil, nil, function(a, b, contact)
	contact:setEnabled(false)
	local tile, runner = a:getUserData(), b:getUserData()
	local nx, ny = contact:getNormal()
	if tile.body then
		tile, runner, nx, ny = runner, tile, -nx, -ny
	end
	if solid(tile.column + math.floor(nx + 0.5), tile.row + math.floor(ny + 0.5)) then
		return -- a seam
	end
	local depth = (TILE + SIZE) / 2 - (runner.x - tile.x) * nx - (runner.y - tile.y) * ny
	if depth > 0 then
		runner.x, runner.y = runner.x + nx * depth, runner.y + ny * depth
	end
	if ny > 0.7 then
		runner.fall = 0
	elseif nx * runner.speed < 0 then
		runner.speed = -runner.speed
	end
end)

local started = love.timer.getTime()
for _ = 1, FRAMES do
	for _, runner in ipairs(runners) do
		runner.fall = runner.fall - 1000 * DT
		runner.x, runner.y = runner.x + runner.speed * DT, runner.y + runner.fall * DT
		runner.body:setPosition(runner.x, runner.y)
	end
	world:update(DT, 10, 10)
end
print(("%.3f"):format((love.timer.getTime() - started) * 1000 / FRAMES))
os.exit()
