objects:
  lab:
    position: [480, 320]
    components:
      script: /lab.script
      hud: /hud.gui
      click: /art/click.wav
      camera: {orthographic_mode: auto_fit}
  exact:
    file: /puck.go
    position: [80, 524, 0.5]
    properties: {script: {mode: none, color: [1, 0.42, 0.5, 1]}}
  interpolated:
    file: /puck.go
    position: [80, 408, 0.5]
    properties: {script: {mode: interpolate, color: [0.25, 0.9, 0.75, 1]}}
  extrapolated:
    file: /puck.go
    position: [80, 292, 0.5]
    properties: {script: {mode: extrapolate, color: [1, 0.82, 0.4, 1]}}
  lanes:
    position: [480, 0, -0.5]
    components:
      top: &lane {type: sprite, image: /art.atlas, animation: panel, size: [920, 108], slice9: 14, position: [0, 538]}
      middle: {<<: *lane, position: [0, 422]}
      bottom: {<<: *lane, position: [0, 306]}
      plot: {<<: *lane, size: [920, 150], position: [0, 169]}
