openapi: 3.0.3
paths: {}
x-a: {k: :a}
