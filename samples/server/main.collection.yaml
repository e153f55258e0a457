objects:
  main:
    components:
      script: /main.script
      server: {type: factory, prototype: /server.go}
      client: {type: collectionfactory, prototype: /client.collection}
