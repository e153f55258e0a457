components:
  sprite: {image: /art.atlas, animation: wheel, position: {z: 0.3}}
  body: {type: collisionobject, mass: 2, friction: 1.5, shapes: [{circle: 22}]}
