listeners:
  - {file: ../example/listeners/orders.yaml, slug: orders, version: v1}
apps: []
exclude: ["archive/**"]
handlers: [GetOrderStatusHandler, PlaceOrderHandler, ChangeAddressHandler]
clients: [openai, anthropic]
rules: {fallback-name: "off"}
ignore:
  - {rule: param-body-collision, file: ../example/listeners/orders.yaml, operation: "PUT /orders/{orderId}/address", reason: known}
