grab: mouse_button_left
blast: [space, mouse_button_right]
left: [left, a]
right: [right, d]
wind: [up, w]
drop: b
reset: r
