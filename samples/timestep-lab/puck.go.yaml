components:
  script: /puck.script
  sprite: {image: /art.atlas, animation: puck}
  ghosts: {type: factory, prototype: /ghost.go}
