components:
  sprite: {image: /art.atlas, animation: ghost}
