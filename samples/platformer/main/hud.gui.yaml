# Each group is scaled by 3, so what is inside it is measured in the art's pixels.
script: hud.gui_script
fonts: {letters: /art/letters.font}
textures: {hud: /art/hud.atlas}
nodes:
  purse:
    position: [42, 609]
    scale: 3
    xanchor: left
    yanchor: top
    texture: hud/coin
    children:
      coins: {text: 0/0, position: [9, 0], pivot: w}
  clock: {text: "0:00", position: [1128, 609], scale: 3, pivot: e, xanchor: right, yanchor: top}
  points: {text: "0000", position: [576, 609], scale: 3, yanchor: top, color: "#ffd04d"}
  title:
    position: [576, 324]
    scale: 3
    size: [0, 0]
    children:
      logo: {texture: hud/logo, position: [0, 66]}
      best: {text: BEST, position: [0, 41], color: "#ffd04d"}
      prompt: {text: PRESS SPACE TO PLAY, position: [0, 22]}
      keys: {text: "ARROWS: RUN    SPACE: JUMP    ESC: PAUSE", position: [0, -97], color: "#c9a0cf"}
  notice:
    position: [576, 420]
    scale: 3
    size: [170, 70]
    texture: hud/panel
    slice9: [2, 2, 2, 2]
    children:
      heading: {text: PAUSED, position: [0, 18], scale: 2, color: "#ffd04d"}
      detail: {text: SCORE, position: [0, -4]}
      hint: {text: PRESS ENTER OR START, position: [0, -22], color: "#c9a0cf"}
  curtain: {position: [576, 324], size: [1152, 648], adjust_mode: stretch, color: "#221733"}
