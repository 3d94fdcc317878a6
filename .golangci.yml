version: "2"

run:
  build-tags: [bench]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - reassign # package-level tables are read-only, which TestNoMutableGlobals holds within a package too
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    reassign:
      patterns: [".*"]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [wfc]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
