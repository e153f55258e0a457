images: [/hero.png, /star.png]
