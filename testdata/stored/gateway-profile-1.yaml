# A gateway profile in format 1. Each comment lists the other answers that the format allows.
formatVersion: 1
answers:
  nswag: before-14.2 # or 14.2 14.3-to-14.7.0 from-14.7.1
  opt-in-case: read # or dropped
  handler-schema-keys: read # or dropped
  non-ascii-name: kept # or replaced
  empty-name: slug-only # or next-name dropped
  name-limit: with-slug # or without-slug
  dropped-operation-name: free # or taken
  fallback-description: summary # or description
  path-item-parameters: read # or ignored
  optional-header: ignored # or dropped
  required-header: ignored # or dropped
  header-named-like-property: ignored # or dropped
  same-name-in-path-and-query: first # or last dropped
  names-differ-in-case: kept # or dropped
  nameless-parameter: ignored # or dropped
  parameter-description: parameter # or schema
  json-variant: read # or dropped
  several-media-types: read # or dropped
  request-body-ref: dropped # or read ignored
  empty-body: ignored # or dropped
  body-on-get: read # or ignored dropped
  body-on-delete: read # or ignored dropped
  required-in-optional-body: kept # or ignored
  untyped-object: object # or dropped
  untyped-value: any # or string dropped
  nullable-type: read # or dropped
  several-types: kept # or plain-first container-first dropped
  array-without-items: any # or string dropped
  free-form-object: kept # or dropped
  additional-properties: copied # or ignored
  read-only: kept # or ignored
  all-of: merged # or ignored dropped
  all-of-repeated-property: merged # or first last dropped
  all-of-required: read # or ignored
  union: ignored # or dropped
  nullable-union: read # or like-union
  max-depth: 8 # or 7 9
  empty-level: counted # or not-counted
  enum: copied # or ignored
  format: copied # or ignored
  default: copied # or ignored
  pattern: copied # or ignored
  range: copied # or ignored
  exclusive-range: copied # or ignored
  multiple-of: copied # or ignored
  length: copied # or ignored
  item-count: copied # or ignored
  property-count: copied # or ignored
  unique-items: copied # or ignored
  yaml-values: typed # or text
