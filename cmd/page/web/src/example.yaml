# This is an example. Select all, and paste your own listener over it.
openapi: 3.0.3
info: {title: Orders, version: "1"}
paths:
  /orders/{orderId}/status:
    get:
      operationId: getStatus
      x-mcp-enabled: true
      x-mcp-description: Says where an order is now, and which carrier has it.
      x-operation-handler: {name: GetOrderStatusHandler}
      parameters:
        - {name: orderId, in: path, required: true, description: Its id., schema: {type: string}}
      responses: {"200": {description: OK}}
  /orders:
    post:
      x-mcp-enabled: true
      x-mcp-name: place_order
      x-mcp-description: Places an order for a customer, and returns its id.
      x-operation-handler: {name: PlaceOrderHandler}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [customerId]
              properties:
                customerId: {type: string, format: uuid, description: Who pays.}
                express: {type: bool, description: Ships it today.}
      responses: {"201": {description: Created}}
  /orders/{orderId}:
    delete:
      x-mcp-enable: true
      x-mcp-name: cancel_order
      x-mcp-description: Cancels an order that has not been shipped yet.
      x-operation-handler: {name: CancelOrderHandler}
      parameters:
        - {name: orderId, in: path, required: true, description: Its id., schema: {type: string}}
      responses: {"204": {description: Cancelled}}
