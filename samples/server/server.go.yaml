components:
  script: /server.script
