name: main
objects:
  main:
    components:
      script: /main.script
      factory: {prototype: /thing.go}
      collectionfactory: {prototype: /level.collection}
      collectionproxy: {collection: /level.collection}
      gui: /hud.gui
      blip: {type: sound, sound: /blip.wav}
