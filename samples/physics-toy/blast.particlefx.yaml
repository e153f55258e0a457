emitters:
  sparks:
    type: circle
    mode: once
    duration: 0.08
    size_x: 20
    spawn_rate: 1200
    life_time: {value: 0.4, spread: 0.15}
    speed: {value: 450, spread: 250}
    particle_size: 22
    green: 0.7
    blue: 0.3
    blend_mode: add
    over_life: {alpha: [1, 1, 0], scale: [1, 0.2]}
