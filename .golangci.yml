version: "2"

run:
  build-tags: [python, pandoc, install, nats]

linters:
  default: none
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits # every plugin process would pay for one
    - gocritic
    - govet
    - ineffassign
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - staticcheck
    - unconvert
    - unparam
    - unused
    - usestdlibvars
    - wastedassign

  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    govet:
      enable: [nilness, unusedwrite]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allow-types-before: "*testing.T,testing.TB" }]
        - name: error-naming
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming

    # Imports run one way: cmd → server → pipeline → stage → proto. Each rule denies
    # the whole module and then allows what lies below.
    depguard:
      rules:
        server:
          list-mode: lax
          files: ["${config-path}/server/**"]
          deny: [{ pkg: github.com/okfwiki/okfwiki, desc: server imports only pipeline and app }]
          allow:
            - github.com/okfwiki/okfwiki/app
            - github.com/okfwiki/okfwiki/pipeline
            - github.com/okfwiki/okfwiki/server
        pipeline:
          list-mode: lax
          files: ["${config-path}/pipeline/**"]
          deny: [{ pkg: github.com/okfwiki/okfwiki, desc: pipeline imports only proto }]
          allow:
            - github.com/okfwiki/okfwiki/pipeline
            - github.com/okfwiki/okfwiki/proto
        sdk:
          list-mode: lax
          files: ["${config-path}/pipeline/stage/**", "${config-path}/pipeline/internal/wire/**"]
          deny: [{ pkg: github.com/okfwiki/okfwiki, desc: the SDK must not bring the host into a plugin }]
          allow:
            - github.com/okfwiki/okfwiki/pipeline/internal/wire
            - github.com/okfwiki/okfwiki/pipeline/okf
            - github.com/okfwiki/okfwiki/pipeline/stage
            - github.com/okfwiki/okfwiki/proto
        leaves:
          list-mode: lax
          files: ["${config-path}/app/**", "${config-path}/pipeline/okf/**", "${config-path}/proto/**", "!$test"]
          deny: [{ pkg: github.com/okfwiki/okfwiki, desc: "okf, app and proto are leaves" }]
        plugins:
          list-mode: lax
          files: ["${config-path}/plugins/**"]
          deny: [{ pkg: github.com/okfwiki/okfwiki, desc: a built-in plugin has only what any plugin has }]
          allow:
            - github.com/okfwiki/okfwiki/pipeline/charset
            - github.com/okfwiki/okfwiki/pipeline/modelapi
            - github.com/okfwiki/okfwiki/pipeline/okf
            - github.com/okfwiki/okfwiki/pipeline/ooxml
            - github.com/okfwiki/okfwiki/pipeline/sheet
            - github.com/okfwiki/okfwiki/pipeline/stage
            - github.com/okfwiki/okfwiki/plugins/classify/learn
            - github.com/okfwiki/okfwiki/plugins/importers/pdf/
            - github.com/okfwiki/okfwiki/plugins/internal
        only-cmd-imports-plugins:
          list-mode: lax
          files: [$all, "!${config-path}/cmd/**", "!${config-path}/plugins/**"]
          deny: [{ pkg: github.com/okfwiki/okfwiki/plugins, desc: "plugins run as processes, so only cmd imports them" }]

  exclusions:
    generated: strict
    rules:
      # A deferred Close only releases. A Close that completes a write is checked where it stands.
      - linters: [errcheck]
        source: 'defer .*\.Close\('

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/okfwiki/okfwiki]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
