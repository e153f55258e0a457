profiles:
  Landscape: [{width: 1280, height: 720}]
  Portrait: [{width: 720, height: 1280}]
