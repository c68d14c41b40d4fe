version: "2"

run:
  allow-serial-runners: true
  build-tags: [release]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # The layers of docs/architecture.md: a package imports only from its own layer and those before it.
    depguard:
      rules:
        apis:
          files: ["**/apis/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/dwara
            - pkg: fleetgate.dev/fleetgate/pkg/bundle
            - pkg: fleetgate.dev/fleetgate/pkg/internal/tenancy
            - pkg: fleetgate.dev/fleetgate/pkg/reconciler
            - pkg: fleetgate.dev/fleetgate/pkg/registry
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        dwara:
          files: ["**/pkg/dwara/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/bundle
            - pkg: fleetgate.dev/fleetgate/pkg/internal/tenancy
            - pkg: fleetgate.dev/fleetgate/pkg/reconciler
            - pkg: fleetgate.dev/fleetgate/pkg/registry
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        bundle:
          files: ["**/pkg/bundle/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/internal/tenancy
            - pkg: fleetgate.dev/fleetgate/pkg/reconciler
            - pkg: fleetgate.dev/fleetgate/pkg/registry
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        tenancy:
          files: ["**/pkg/internal/tenancy/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/reconciler
            - pkg: fleetgate.dev/fleetgate/pkg/registry
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        reconciler:
          files: ["**/pkg/reconciler/**", "!**/gendocs/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/registry
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
            - {pkg: os, desc: the core is pure}
            - {pkg: k8s.io/client-go, desc: the core is pure}
            - {pkg: sigs.k8s.io/controller-runtime, desc: the core is pure}
            - {pkg: math/rand, desc: the core is pure}
        registry:
          files: ["**/pkg/registry/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/internal/manifest
            - pkg: fleetgate.dev/fleetgate/pkg/internal/ownership
            - pkg: fleetgate.dev/fleetgate/pkg/internal/apply
            - pkg: fleetgate.dev/fleetgate/pkg/internal/publish
            - pkg: fleetgate.dev/fleetgate/pkg/internal/status
            - pkg: fleetgate.dev/fleetgate/pkg/internal/dataplane
            - pkg: fleetgate.dev/fleetgate/pkg/internal/frontdoor
            - pkg: fleetgate.dev/fleetgate/pkg/internal/agent
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        parts:
          files: ["**/pkg/internal/manifest/**", "**/pkg/internal/ownership/**", "**/pkg/internal/apply/**", "**/pkg/internal/publish/**", "**/pkg/internal/status/**", "**/pkg/internal/dataplane/**", "**/pkg/internal/frontdoor/**", "**/pkg/internal/agent/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/fanin
            - pkg: fleetgate.dev/fleetgate/pkg/workspace
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        fanin:
          files: ["**/pkg/fanin/**", "**/pkg/workspace/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/internal/hub$
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        hub:
          files: ["**/pkg/internal/hub/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/pkg/cli
            - pkg: fleetgate.dev/fleetgate/test
        cli:
          files: ["**/pkg/cli/**", "!$test"]
          deny:
            - pkg: fleetgate.dev/fleetgate/test

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [fleetgate.dev/fleetgate]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
