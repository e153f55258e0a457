objects:
  client:
    position: [480, 320]
    components:
      script: /client.script
      chime: /art/score.wav
      camera: {orthographic_mode: auto_fit}
      ships: {type: factory, prototype: /ship.go}
      sprite: {image: /art.atlas, animation: space, position: {z: -0.5}}
      title: {type: label, text: STAR CATCHERS, font: /text.font, pivot: w, position: [-456, 298], scale: 1.4}
      status: {type: label, font: /text.font, pivot: e, position: [456, 298], color: "#ffd166"}
      keys: {type: label, text: "Arrows fly   Open more windows for more players", font: /text.font, color: "#b9c4ee", position: [0, -298]}
  star:
    position: [720, 320]
    components:
      sprite: {image: /art.atlas, animation: star}
