components:
  script: /runner.script
  body: {type: collisionobject, body: kinematic, group: runner, mask: [ground], shapes: [{box: [12, 12]}]}
