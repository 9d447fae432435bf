telemetry: off
extends:
  # The recommended rules, with every warning an error.
  - recommended-strict
rules:
  # The package grants no licence, so the contract has none to name.
  info-license: off
  info-license-strict: off
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
  operation-singular-tag: error
  operation-tag-defined: error
  parameter-description: error
