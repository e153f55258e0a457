components:
  script: /thing.script
  sprite: {image: /dot.atlas, animation: dot}
  body: {type: collisionobject, body: kinematic, shapes: [{box: [4, 4]}]}
