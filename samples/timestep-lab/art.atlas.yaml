images: [art/puck.png, art/ghost.png, art/panel.png]
