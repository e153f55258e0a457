components:
  script: beetle.script
  sprite: {image: /art/actors.tilesource, animation: beetle, position: [0, 14, 0.2]}
  body: {type: collisionobject, body: kinematic, group: beetle, mask: [ground, hero], shapes: [{box: [12, 10], position: [0, 5]}]}
  dust: /effects/dust.particlefx
  sound: /sounds/stomp.wav
