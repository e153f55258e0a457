name: main
objects:
  main:
    components:
      script: /main.script
      factory:
        prototype: /thing.go
