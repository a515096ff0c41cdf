# Releases have saved each of these schemas in different ways.
openapi: 3.1.0
info: {title: Depot, version: "1"}
paths:
  /crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-operation-handler: {name: AddCrate}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                code: {type: string, <<: {maxLength: 3}}
                bay: {anyOf: [{type: string}, {type: null}]}
                size: {allOf: [{type: string}, {enum: [1, a]}]}
                note: {type: string, maxLength: 50}
      responses: {"200": {description: OK}}
