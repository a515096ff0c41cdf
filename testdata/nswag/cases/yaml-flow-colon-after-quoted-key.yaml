openapi: 3.0.3
info: {title: T, version: "1"}
paths: {}
x-a: {"a"
  : 1}
