name: main
objects:
  level:
    components:
      script: /main.script
      map: /level.tilemap
      body: {type: collisionobject, body: static, collision_shape: /level.tilemap, mask: [runner]}
      runners: {type: factory, prototype: /runner.go}
