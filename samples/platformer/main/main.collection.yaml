# What outlasts a run. The level is loaded afresh for each one.
objects:
  game:
    components:
      script: game.script
      hud: hud.gui
      level: {type: collectionproxy, collection: /level/level.collection}
      music: {type: sound, sound: /sounds/music.wav, looping: true, gain: 0.6}
      win: /sounds/win.wav
