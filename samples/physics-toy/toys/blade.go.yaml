components:
  sprite: {image: /art.atlas, animation: blade, position: {z: 0.2}}
  body: {type: collisionobject, mass: 5, friction: 0.6, shapes: [{box: [180, 16]}]}
