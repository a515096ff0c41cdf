openapi: 3.0.3
info: {title: t, version: "1"}
paths:
  /a:
    post:
      responses: {"200": {description: OK}}
      summary: a�b

