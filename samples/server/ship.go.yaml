components:
  sprite: {image: /art.atlas, animation: ship}
