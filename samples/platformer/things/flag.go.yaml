components:
  script: flag.script
  sprite: {image: /art/actors.tilesource, animation: flag, position: [6, 16, -0.1]}
  body: {type: collisionobject, body: trigger, group: thing, mask: hero, shapes: [{box: [8, 128], position: [0, 64]}]}
  sparkle: {file: /effects/sparkle.particlefx, position: [0, 28]}
