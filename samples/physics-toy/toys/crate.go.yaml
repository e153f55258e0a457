components:
  sprite: {image: /art.atlas, animation: crate, position: {z: 0.1}}
  body: {type: collisionobject, mass: 1, friction: 0.6, shapes: [{box: [40, 40]}]}
