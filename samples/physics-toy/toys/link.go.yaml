components:
  sprite: {image: /art.atlas, animation: link, position: {z: 0.2}}
  body: {type: collisionobject, mass: 1.5, angular_damping: 0.9, shapes: [{box: [28, 10]}]}
