images:
  - /dot.png
extrude_borders: 0
