body: static
shapes:
  - box: [200, 2, 2]
friction: 0.2
