version: "2"
run:
  timeout: 10m
  build-tags: [long]
linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - misspell
    - nolintlint
    - unconvert
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    staticcheck:
      checks: ["all", "-ST1003"]
  exclusions:
    rules:
      # Closing what was only read cannot lose anything.
      - linters: [errcheck]
        source: "defer .*\\.Close\\(\\)"
      # Tests of the hints misspell on purpose.
      - linters: [misspell]
        path: _test\.go
        text: "`positon`"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
