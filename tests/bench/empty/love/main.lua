-- An empty LÖVE game that ends after its first frame.
function love.draw()
	love.event.quit()
end
