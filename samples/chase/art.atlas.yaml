images: [art/runner.png]
animations:
  chaser: {images: [art/chaser1.png, art/chaser2.png], fps: 8}
