image: art/tiles.png
collision: art/solid.png
tile_width: 40
tile_height: 40
extrude_borders: 1
groups: {wall: [3, 4]}
