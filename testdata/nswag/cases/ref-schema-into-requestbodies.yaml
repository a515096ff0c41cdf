openapi: 3.0.3
info: {title: t, version: "1"}
paths:
  /a:
    post:
      responses: {"200": {description: OK}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/requestBodies/B/content/json/schema"}}}}
components:
  requestBodies:
    B: {content: {json: {schema: {type: object}}}}

