image: tiles.png
collision: tile_shapes.png
tile_width: 16
tile_height: 16
extrude_borders: 2
groups: {ground: 1-10, platform: 11, spikes: 12}
