name: main
objects:
  hero:
    position: [480, 320, 0.1]
    components:
      script: /hero.script
      sprite: {image: /art.atlas, animation: hero}
  star:
    position: [700, 320]
    components:
      sprite: {image: /art.atlas, animation: star}
  score:
    position: [480, 600]
    scale: 2
    components:
      label: {text: Catch the star with the arrow keys}
