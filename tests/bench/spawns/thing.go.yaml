components:
  script: /thing.script
  sprite: {image: /dot.atlas, animation: dot}
