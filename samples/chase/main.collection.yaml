objects:
  maze:
    components:
      script: /game.script
      map: /maze.tilemap
      gem: /art/gem.wav
      gate: /art/gate.wav
      caught: /art/caught.wav
      body: {type: collisionobject, body: static, collision_shape: /maze.tilemap, mask: [runner]}
      chasers: {type: factory, prototype: /chaser.go}
  runner:
    position: [460, 100, 0.5]
    components:
      script: /runner.script
      sprite: {image: /art.atlas, animation: runner}
      body: {type: collisionobject, body: kinematic, group: runner, mask: [wall], shapes: [{circle: 14}]}
  view:
    position: [480, 280]
    components:
      camera: {orthographic_mode: auto_fit}
      title: {type: label, text: CHASE, font: /text.font, pivot: w, position: [-464, 300], scale: 1.4}
      status: {type: label, font: /text.font, pivot: e, position: [464, 300], scale: 1.2, color: "#ffd166"}
      keys:
        type: label
        text: "Arrows run   Space flip the gates   P show paths   R restart"
        font: /text.font
        color: "#b9c4ee"
        position: [0, -300]
