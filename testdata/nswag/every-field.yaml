# Every field of every class in both dialects, for `make agreement-exhaustive` to break one by one.
openapi: 3.0.3
swagger: '2.0'
x-generator: a
info:
  title: a
  version: a
  description: a
  termsOfService: a
  summary: a
  contact:
    name: a
    url: a
    email: a
  license:
    name: a
    url: a
host: a
basePath: /a
schemes:
  - https
consumes:
  - a
produces:
  - a
servers:
  - url: a
    description: a
    variables:
      a:
        default: a
        description: a
        enum:
          - a
security:
  - a:
      - a
tags:
  - name: a
    description: a
    externalDocs:
      url: a
externalDocs:
  url: a
  description: a
paths:
  /a:
    summary: a
    description: a
    x-a: a
    servers:
      - url: a
    parameters:
      - name: a
        in: query
    post:
      summary: a
      description: a
      operationId: a
      tags:
        - a
      externalDocs:
        url: a
      consumes:
        - a
      produces:
        - a
      schemes:
        - https
      parameters:
        - name: a
          in: query
          x-originalName: a
          title: a
          description: a
          example: a
          style: form
          collectionFormat: csv
          required: true
          explode: true
          allowEmptyValue: true
          deprecated: true
          schema:
            type: string
          x-schema:
            type: string
          examples:
            a:
              value: a
          x-position: 1
          type: array
          items:
            type: string
          content:
            a: {}
        - $ref: '#/components/parameters/A'
        - $ref: '#/parameters/B'
      requestBody:
        x-name: a
        description: a
        required: true
        x-position: 1
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/A'
            example: a
            examples:
              a:
                $ref: '#/components/examples/A'
            encoding:
              a:
                contentType: a
                encodingType: a
                style: a
                headers:
                  a:
                    schema:
                      type: string
                explode: true
                allowReserved: true
      responses:
        '200':
          description: a
          headers:
            a:
              $ref: '#/components/headers/A'
          content:
            a:
              schema:
                type: string
          links:
            a:
              $ref: '#/components/links/A'
          schema:
            $ref: '#/definitions/B'
          examples:
            a: a
          x-nullable: true
          x-expectedSchemas:
            - description: a
              schema:
                type: string
        '400':
          $ref: '#/components/responses/A'
        '404':
          $ref: '#/responses/B'
      callbacks:
        a:
          '{$url}':
            post:
              responses:
                '200':
                  description: OK
      deprecated: true
      security:
        - a: []
      servers:
        - url: a
  b:
    put:
      requestBody:
        $ref: '#/components/requestBodies/A'
      responses:
        '200':
          description: OK
  /c:
    $ref: '#/paths/b'
components:
  schemas:
    A:
      type: string
    Alias:
      $ref: '#/components/schemas/A'
    Full:
      $schema: a
      id: a
      title: a
      description: a
      format: a
      pattern: a
      x-deprecatedMessage: a
      type: object
      default: a
      example: a
      x-example: a
      const: a
      enum:
        - a
      nullable: true
      x-nullable: true
      deprecated: true
      x-deprecated: true
      readOnly: true
      writeOnly: true
      multipleOf: 1
      minimum: 1
      maximum: 2
      exclusiveMinimum: 1
      exclusiveMaximum: true
      minLength: 1
      maxLength: 2
      items:
        type: string
      additionalItems: true
      minItems: 1
      maxItems: 2
      uniqueItems: true
      properties:
        a:
          readOnly: true
          writeOnly: true
          x-readOnly: true
          x-writeOnly: true
          name: a
      patternProperties:
        a:
          type: string
      additionalProperties: false
      required:
        - a
      minProperties: 1
      maxProperties: 2
      allOf:
        - type: string
      anyOf:
        - type: string
      oneOf:
        - type: string
      not:
        type: string
      definitions:
        a:
          type: string
      discriminator:
        propertyName: a
        mapping:
          a: '#/components/schemas/A'
      xml:
        name: a
        namespace: a
        prefix: a
        wrapped: true
        attribute: true
      externalDocs:
        url: a
      x-abstract: true
      x-dictionaryKey:
        type: string
      x-enumFlags: true
      x-enumNames:
        - a
      x-enum-names:
        - a
      x-enum-varnames:
        - a
      x-enumDescriptions:
        - a
      x-enum-descriptions:
        - a
  requestBodies:
    A:
      description: a
  responses:
    A:
      description: a
  parameters:
    A:
      name: a
      in: query
  examples:
    A:
      summary: a
      description: a
      value: a
      externalValue: a
  headers:
    A:
      required: true
  securitySchemes:
    A:
      type: oauth2
      description: a
      name: a
      scheme: a
      bearerFormat: a
      openIdConnectUrl: a
      flow: a
      scopes: a
      in: header
      flows:
        implicit:
          authorizationUrl: a
          tokenUrl: a
          refreshUrl: a
          scopes:
            a: a
        password: {}
        clientCredentials: {}
        authorizationCode: {}
  links:
    A:
      operationRef: a
      operationId: a
      description: a
      requestBody: a
      parameters:
        a: a
      server:
        url: a
  callbacks:
    A:
      a: {}
definitions:
  B:
    type: object
    nullable: true
    x-nullable: true
    deprecated: true
    x-deprecated: true
    discriminator: a
    properties:
      a:
        readOnly: true
        writeOnly: true
        x-writeOnly: true
parameters:
  B:
    name: a
    in: query
responses:
  B:
    description: a
securityDefinitions:
  B:
    type: oauth2
    flow: implicit
    authorizationUrl: a
    tokenUrl: a
    scheme: a
    flows: a
    scopes:
      a: a
