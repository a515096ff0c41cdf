openapi: 3.0.3
info: {title: t, version: "1"}
paths:
  /a:
    post:
      responses: {"200": {description: OK}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/a%20b"}}}}
components: {schemas: {"a%20b": {type: object}}}
