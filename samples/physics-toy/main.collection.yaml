objects:
  toy:
    components:
      script: /toy.script
      crate: {type: factory, prototype: /toys/crate.go}
      ball: {type: factory, prototype: /toys/ball.go}
      weight: {type: factory, prototype: /toys/weight.go}
      link: {type: factory, prototype: /toys/link.go}
      blade: {type: factory, prototype: /toys/blade.go}
      cart: {type: factory, prototype: /toys/cart.go}
      wheel: {type: factory, prototype: /toys/wheel.go}
  room:
    components:
      body:
        type: collisionobject
        body: static
        friction: 0.8
        shapes:
          - {box: [1360, 200], position: [480, -36]}
          - {box: [1360, 200], position: [480, 740]}
          - {box: [200, 640], position: [-100, 320]}
          - {box: [200, 640], position: [1060, 320]}
  blast:
    components:
      sparks: /blast.particlefx
      sound: /art/blast.wav
  view:
    position: [480, 320]
    components:
      camera: {orthographic_mode: auto_fit}
      sprite: {image: /art.atlas, animation: scenery, position: {z: -0.5}}
      title: {type: label, text: PHYSICS TOY, font: /text.font, pivot: w, position: [-456, 292], scale: 1.4}
      keys:
        type: label
        text: "Mouse drag   Space blast   Left/Right drive   Up wind   B ball   R reset"
        font: /text.font
        color: "#b9c4ee"
        position: [0, -290]
