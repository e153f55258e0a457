name: main
objects:
  player:
    components:
      script: /player.script
