# The map places the coins, beetles, lanterns, trees and flag; all else is placed here.
objects:
  level:
    components:
      script: level.script
      map: level.tilemap
      tiles: {type: collisionobject, body: static, collision_shape: level.tilemap, mask: [hero, beetle]}
      ends:
        type: collisionobject
        body: static
        group: ground
        mask: hero
        shapes: [{box: [16, 640], position: [-8, 320]}, {box: [16, 640], position: [1992, 320]}]
      coin: {type: factory, prototype: /things/coin.go}
      beetle: {type: factory, prototype: /things/beetle.go}
      lantern: {type: factory, prototype: /things/lantern.go}
      flag: {type: factory, prototype: /things/flag.go}
      tree: {type: factory, prototype: /things/tree.go}
  hero: {file: /hero/hero.go, position: [104, 48, 0.3]}
  marker:
    components:
      script: /hero/marker.script
      sprite: {image: /art/actors.tilesource, animation: marker}
  ferry:
    file: /things/raft.go
    position: [794, 64, 0.1]
    properties:
      script: {travel: [124, 0], period: 5}
  lift:
    file: /things/raft.go
    position: [1160, 56, 0.1]
    properties:
      script: {travel: [0, 92], period: 4}
  camera:
    components:
      script: camera.script
      camera: {zoom: 3, orthographic_mode: auto_cover}
      sky: {type: sprite, image: /art/scenery.atlas, animation: sky, position: {z: -0.9}}
      fireflies: /effects/fireflies.particlefx
    children:
      clouds:
        position: {z: -0.8}
        components:
          left: &clouds {type: sprite, image: /art/scenery.atlas, animation: clouds, position: [0, 32]}
          right: {<<: *clouds, position: [384, 32]}
      mountains:
        position: {z: -0.7}
        components:
          left: &mountains {type: sprite, image: /art/scenery.atlas, animation: mountains, position: [0, -30]}
          right: {<<: *mountains, position: [384, -30]}
      hills:
        position: {z: -0.6}
        components:
          left: &hills {type: sprite, image: /art/scenery.atlas, animation: hills, position: [0, -60]}
          right: {<<: *hills, position: [384, -60]}
      forest:
        position: {z: -0.5}
        components:
          left: &forest {type: sprite, image: /art/scenery.atlas, animation: forest, position: [0, -60]}
          right: {<<: *forest, position: [384, -60]}
