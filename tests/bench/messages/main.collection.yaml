name: main
objects:
  sender: {components: {script: /sender.script}}
  receiver: {components: {script: /receiver.script}}
