# The object's position is the middle of the deck.
components:
  script: raft.script
  sprite: {image: /art/scenery.atlas, animation: raft, position: [0, -7]}
  body: {type: collisionobject, body: kinematic, group: platform, mask: hero, shapes: [{box: [46, 6], position: [0, -3]}]}
