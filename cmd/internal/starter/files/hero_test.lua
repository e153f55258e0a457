local test = require "runtime.test"

test.case("the hero stands still until a key is pressed", function()
	test.load("/main.collection")
	local start = test.position("/hero")
	test.wait_steps(30)
	test.equal(test.position("/hero"), start)
end)

test.case("walking right catches the first star", function()
	test.load("/main.collection")
	test.press("KEY_RIGHT")
	test.wait_until(function()
		return test.get("/hero#script", "score") > 0
	end)
	test.equal(test.get("/hero#script", "score"), 1)
end)
