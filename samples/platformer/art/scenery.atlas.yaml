extrude_borders: 2
images: [sky.png, clouds.png, mountains.png, hills.png, forest.png, tree.png, raft.png, glow.png, spark.png, puff.png]
