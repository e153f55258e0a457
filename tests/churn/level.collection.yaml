name: level
objects:
  thing: /thing.go
  sign:
    components:
      script: /level.script
      label: {text: level}
      gui: /hud.gui
