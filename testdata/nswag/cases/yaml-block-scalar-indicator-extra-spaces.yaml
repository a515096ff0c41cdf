openapi: 3.0.3
info: {title: T, version: "1"}
paths: {}
x-o:
  x-a: |2
      
    text
x-z: 1
