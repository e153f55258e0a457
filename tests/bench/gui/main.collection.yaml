name: main
objects:
  main: {components: {gui: /main.gui}}
