components:
  script: lantern.script
  sprite: {image: /art/actors.tilesource, animation: lantern, position: [0, 16, -0.1]}
  glow: {type: sprite, image: /art/scenery.atlas, animation: glow, blend_mode: add, position: [0, 20, 0.4]}
  body: {type: collisionobject, body: trigger, group: thing, mask: hero, shapes: [{box: [12, 128], position: [0, 64]}]}
  sparkle: {file: /effects/sparkle.particlefx, position: [0, 20]}
  sound: /sounds/lantern.wav
