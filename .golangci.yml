version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Closing what was only read has nothing to report.
        - (io.ReadCloser).Close
        - (io.Closer).Close
        - (*database/sql.Rows).Close
        - (mime/multipart.File).Close
    misspell:
      # Tests quote the Spanish messages.
      ignore-rules: [columnas, comando, comandos, posible, momento, limite, problemas, historial]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - linters: [errcheck]
        source: 'defer \w+\.Close\(\)'

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/grilla/grilla]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
