openapi: 3.0.3
info: {title: T, version: "1"}
paths: {}
x-o:
  x-a: >
    
    text
x-z: 1
