# The object's position is between the hero's feet.
components:
  script: hero.script
  looks: looks.script
  sprite: {image: /art/actors.tilesource, animation: idle, position: [0, 14]}
  body:
    type: collisionobject
    body: kinematic
    group: hero
    mask: [ground, platform, spikes, beetle, thing]
    shapes: [{box: [8, 16], position: [0, 8]}]
  dust: /effects/dust.particlefx
  jump: /sounds/jump.wav
  land: /sounds/land.wav
  hurt: /sounds/hurt.wav
