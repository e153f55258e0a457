# Carried by the camera. It covers more than the view, so that there are fireflies ahead of a running hero.
emitters:
  fireflies:
    type: box
    mode: loop
    start_offset: 4
    image: /art/scenery.atlas
    animation: puff
    blend_mode: add
    position: [0, -40]
    size_x: 900
    size_y: 110
    spawn_rate: 12
    life_time: {value: 4, spread: 1}
    speed: {value: 4, spread: 3}
    particle_size: 1.7
    blue: 0.4
    over_life: {alpha: [0, 1, 0.3, 1, 0]}
