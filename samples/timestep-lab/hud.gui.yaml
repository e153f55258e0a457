script: hud.gui_script
fonts: {text: text.font}
nodes:
  title: {text: TIMESTEP LAB, position: [24, 616], pivot: w, scale: 1.4}
  ticks: {text: "", position: [936, 616], pivot: e, scale: 1.2, color: "#40e6bf"}
  exact: {text: "Exact: where the last step left it", position: [36, 574], pivot: w, color: "#ff6b80"}
  interpolated: {text: "Interpolated: smooth, up to a step late", position: [36, 458], pivot: w, color: "#40e6bf"}
  extrapolated: {text: "Extrapolated: on time, but overshoots at a turn", position: [36, 342], pivot: w, color: "#ffd166"}
  plot: {text: Steps in each frame, position: [36, 226], pivot: w, color: "#93a2c9"}
  bar: {position: [36, 106], size: [5, 0], pivot: sw}
  step_rate: {text: "", position: [130, 62], scale: 1.2}
  frame_rate: {text: "", position: [390, 62], scale: 1.2}
  time_scale: {text: "", position: [630, 62], scale: 1.2}
  hitch: {text: Hitch, position: [850, 62], scale: 1.2}
  step_keys: &keys {text: Q / W, position: [130, 32], color: "#93a2c9"}
  frame_keys: {<<: *keys, text: A / S, position: [390, 32]}
  scale_keys: {<<: *keys, text: Z / X, position: [630, 32]}
  hitch_key: {<<: *keys, text: H, position: [850, 32]}
