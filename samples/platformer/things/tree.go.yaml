components:
  sprite: {image: /art/scenery.atlas, animation: tree, position: [0, 36, -0.2]}
