openapi: 3.0.3
info: {title: t, version: "1"}
paths:
  /a:
    post:
      responses: {"200": {description: OK}}
      requestBody: {$ref: "#/components/requestBodies/B%20c"}
components:
  requestBodies:
    B c: {content: {application/json: {schema: {type: object}}}}

