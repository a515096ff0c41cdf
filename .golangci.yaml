version: "2"
run:
  build-tags: [dev]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions:
        # Reports go to a bufio.Writer, which keeps its first error for the flush.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    depguard:
      # Imports point one way: cmd -> rules -> lint -> mapper.
      rules:
        mapper:
          files: ["**/mapper/**", "!$test"]
          deny:
            - {pkg: xmcplint/lint, desc: mapper is the bottom layer}
            - {pkg: xmcplint/rules, desc: mapper is the bottom layer}
            - {pkg: xmcplint/cmd, desc: mapper is the bottom layer}
            - {pkg: github.com/spf13, desc: mapper is a pure library}
            - {pkg: os, desc: mapper is a pure library}
        lint:
          files: ["**/lint/**"]
          deny:
            - {pkg: xmcplint/rules, desc: rules import lint}
            - {pkg: xmcplint/cmd, desc: cmd is the top layer}
        rules:
          files: ["**/rules/**"]
          deny:
            - {pkg: xmcplint/cmd, desc: cmd is the top layer}
        offline:
          files: ["$all", "!$test", "!**/cmd/internal/live/**"]
          deny:
            - {pkg: net/http, desc: only verify and calibrate learn use the network}
            - {pkg: net$, desc: only verify and calibrate learn use the network}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
