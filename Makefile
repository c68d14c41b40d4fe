SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help

# One set of flags for every target, so that they all share one build cache.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

PACKAGES ?= ./...
TESTFLAGS ?=

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-12s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/fleetgate.
	go build -o bin/fleetgate ./cmd/fleetgate

.PHONY: demo
demo: build ## Run a hub and three members on loopback, and show fleetgate at work.
	assets=$$(hack/assets.sh); go build -o bin/demo ./test/demo; KUBEBUILDER_ASSETS=$$assets exec bin/demo

.PHONY: test
test: ## Run the tests, against real API servers. PACKAGES and TESTFLAGS narrow them.
	assets=$$(hack/assets.sh); KUBEBUILDER_ASSETS=$$assets go test -timeout 30m $(TESTFLAGS) $(PACKAGES)

.PHONY: e2e-kind
e2e-kind: ## Run the e2e tests on kind clusters. Needs Docker.
	hack/e2e-kind.sh

.PHONY: lint
lint: ## Run golangci-lint on all code, and go vet.
	lint=$$(hack/tool.sh golangci-lint); $$lint run $(PACKAGES)
	go vet $(PACKAGES)

.PHONY: generate
generate: ## Rewrite the generated files.
	go generate ./...

.PHONY: verify
verify: ## Fail if a generated file or go.mod is out of date.
	hack/verify.sh
