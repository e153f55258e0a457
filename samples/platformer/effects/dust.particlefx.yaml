emitters:
  dust:
    type: 2dcone
    mode: once
    duration: 0.05
    image: /art/scenery.atlas
    animation: puff
    size_x: 14
    size_y: 2
    spawn_rate: 140
    life_time: {value: 0.3, spread: 0.1}
    speed: {value: 28, spread: 12}
    particle_size: 5
    blue: 0.85
    over_life: {alpha: [0.9, 0.7, 0], scale: [1, 0.4]}
