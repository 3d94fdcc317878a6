- id: wfc-lint
  name: wfc lint
  description: Check workflows in every branch and across their parameters.
  entry: wfc lint --only-workflows
  language: golang
  types_or: [yaml, json]
  require_serial: true # lint checks files in parallel itself
