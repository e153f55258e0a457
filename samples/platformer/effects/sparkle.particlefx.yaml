emitters:
  sparkle:
    type: circle
    mode: once
    duration: 0.05
    image: /art/scenery.atlas
    animation: spark
    size_x: 6
    spawn_rate: 220
    life_time: {value: 0.45, spread: 0.15}
    speed: {value: 55, spread: 20}
    particle_size: 5
    over_life: {green: [1, 0.8], blue: [0.9, 0.2], scale: [1, 1, 0]}
    modifiers:
      - {type: acceleration, magnitude: -110}
