image: actors.png
tile_width: 32
tile_height: 32
extrude_borders: 2
animations:
  idle: {start_tile: 1, end_tile: 8, fps: 5}
  run: {start_tile: 9, end_tile: 16, fps: 16}
  jump: {start_tile: 17, end_tile: 17}
  fall: {start_tile: 18, end_tile: 19, fps: 10}
  hurt: {start_tile: 20, end_tile: 20}
  beetle: {start_tile: 21, end_tile: 24, fps: 8}
  coin: {start_tile: 25, end_tile: 30, fps: 9}
  beetle_flat: {start_tile: 31, end_tile: 31}
  marker: {start_tile: 32, end_tile: 32}
  lantern: {start_tile: 33, end_tile: 33}
  lantern_lit: {start_tile: 34, end_tile: 35, fps: 6}
  flag: {start_tile: 36, end_tile: 39, fps: 8}
