openapi: 3.0.3
info: {title: t, version: "1"}
paths:
  /a:
    post:
      responses: {"200": {description: OK}}
components:
  schemas: {a/b: {}}
  requestBodies:
    B: {content: {application/json: {schema: {$ref: "#/components/schemas/a~1b"}}}}

