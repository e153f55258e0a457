components:
  script: /chaser.script
  sprite: {image: /art.atlas, animation: chaser}
