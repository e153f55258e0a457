components:
  sprite: {image: /art.atlas, animation: ball, position: {z: 0.1}}
  body: {type: collisionobject, mass: 0.5, friction: 0.4, restitution: 0.7, angular_damping: 0.5, shapes: [{circle: 16}]}
