images: [art/scenery.png, art/crate.png, art/ball.png, art/weight.png, art/link.png, art/blade.png, art/cart.png, art/wheel.png]
