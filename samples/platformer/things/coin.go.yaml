components:
  script: coin.script
  sprite: {image: /art/actors.tilesource, animation: coin, position: [0, 8, 0.2]}
  body: {type: collisionobject, body: trigger, group: thing, mask: hero, shapes: [{circle: 7, position: [0, 8]}]}
  sparkle: {file: /effects/sparkle.particlefx, position: [0, 8]}
  sound: /sounds/coin.wav
