components:
  sprite: {image: /art.atlas, animation: cart, position: [0, 14, 0.2]}
  body: {type: collisionobject, mass: 8, shapes: [{box: [120, 32]}, {box: [56, 28], position: [-4, 30]}]}
