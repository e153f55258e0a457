components:
  body: /box.collisionobject
