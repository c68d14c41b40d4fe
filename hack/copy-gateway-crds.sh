#!/usr/bin/env bash
# Copies the Gateway API's experimental CRDs, at the version in go.mod, into a folder. Their licence goes with them.
set -euo pipefail

target=$1
go mod download sigs.k8s.io/gateway-api
module=$(go list -m -f '{{.Dir}}' sigs.k8s.io/gateway-api)

rm -rf "$target"
mkdir -p "$target"
install -m 644 "$module"/LICENSE "$module"/config/crd/experimental/gateway.networking.k8s.io_*.yaml "$target"
rm "$target"/*_vap_*.yaml
