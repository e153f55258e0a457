components:
  sprite: {image: /art.atlas, animation: weight, position: {z: 0.3}}
  body: {type: collisionobject, mass: 12, friction: 0.4, shapes: [{circle: 32}]}
