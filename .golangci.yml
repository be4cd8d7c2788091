version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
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
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      # Errors of Close, Flush, os.Remove and printing.
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/uttt-analyze/uttt-analyze

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
