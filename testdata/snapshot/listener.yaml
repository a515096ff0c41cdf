# The listener that snapshot-format-2.json and snapshot-format-1-composed.json were saved from, with the slug depot.
openapi: 3.1.0
info: {title: Depot, version: "1"}
paths:
  /docks/{dock}/crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Adds a crate at a dock.
      x-operation-handler: {name: DepotHandler}
      parameters:
        - {name: dock, in: path, required: true, description: The dock's number., schema: {type: integer, minimum: 1}}
        - {name: speed, in: query, schema: {$ref: "#/components/schemas/Speed"}}
        - {name: X-Tenant, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              dependentRequired: {note: [crate]}
              properties:
                note: {type: [string, "null"], maxLength: 200}
                crate: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Crate"}]}
                returnSpeed: {allOf: [{enum: [slow]}, {$ref: "#/components/schemas/Speed"}]}
                content: {$ref: "#/components/schemas/Content"}
      responses: {"200": {description: OK}}
components:
  schemas:
    Speed: {type: string, enum: [slow, fast]}
    Crate: {type: object, required: [code], properties: {code: {type: string}}}
    Content:
      oneOf:
        - {type: object, required: [kind], properties: {kind: {const: goods}, kilos: {type: number}}}
        - type: object
          required: [kind]
          properties: {kind: {const: boxes}, boxes: {type: array, items: {$ref: "#/components/schemas/Content"}}}
