emitters:
  drops:
    mode: loop
    type: circle
    image: /dot.atlas
    animation: dot
    max_particle_count: 1000
    spawn_rate: 20000
    size_x: 40
    life_time: {value: 1.5, spread: 0.5}
    speed: {value: 120, spread: 40}
    particle_size: 4
    over_life:
      alpha: [[0, 1, 1, 0], [1, 0, 1, 0]]
