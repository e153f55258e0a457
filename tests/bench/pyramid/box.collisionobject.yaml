shapes:
  - box: [1, 1, 2]
friction: 0.2
