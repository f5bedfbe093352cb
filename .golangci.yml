version: "2"
run:
  timeout: 20m
  build-tags: [nodynamic, release]
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - forbidigo
    - lll
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
  settings:
    forbidigo:
      forbid:
        - pattern: ^(require|assert)\.Eventually$
          msg: use needs.Until, whose question may call require
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A struct tag cannot be broken across lines, and a flag's help is one.
      - source: ' help:"|`help:"'
        linters: [lll]
      # These tests cover compare and broker too, which import the package, so they cannot be inside it.
      - path: internal/assess/[a-z_]+_test\.go
        text: dot-imports
      # The linter cannot see a body that a test helper closes.
      - path: _test\.go
        linters: [bodyclose]
formatters:
  enable:
    - gofmt
