image: /tile.png
collision: /tile.png
tile_width: 16
tile_height: 16
groups:
  ground: [1]
