openapi: 3.0.3
info: {title: T, version: "1"}
paths: {}
x-o:
  x-a: >
    
x-z: 1
