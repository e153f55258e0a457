components:
  script: /mover.script
