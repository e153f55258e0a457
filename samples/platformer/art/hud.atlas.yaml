images: [logo.png, coin.png, panel.png]
