#!/usr/bin/env bash
# build-released.sh FOLDER checks out there the release that upgrades start from, and builds its program and images.
set -euo pipefail
cd "$(dirname "$0")/../.."

git archive 7e904ed | tar --extract --directory "$1"
cd "$1"
export CGO_ENABLED=0
go build -trimpath -buildvcs=false -ldflags='-s -w' -o dist/fleetgate ./cmd/fleetgate
for program in ./cmd/fleetgate ./test/internal/standin/cmd/standin; do
	go run ./hack/release -package $program -repository "fleetgate.local/${program##*/}" -platforms "linux/$(go env GOHOSTARCH)" image
done
