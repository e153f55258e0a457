images: [art/space.png, art/ship.png, art/star.png]
