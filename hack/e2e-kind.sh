#!/usr/bin/env bash
# Runs the e2e tests on kind clusters, then the chart and the data planes as pods, with the stand-in as dwara's image.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! docker info >/dev/null 2>&1; then
	echo "make e2e-kind needs Docker, and 'docker info' fails here. make test runs the same tests without it." >&2
	exit 1
fi

images=$PWD/bin/test/images
rm -rf "$images"
for program in ./cmd/fleetgate ./test/internal/standin/cmd/standin sigs.k8s.io/gateway-api/conformance/echo-basic; do
	go run ./hack/release -package "$program" -repository "fleetgate.local/${program##*/}" \
		-platforms "linux/$(go env GOHOSTARCH)" -out "$images" image
done

KUBEBUILDER_ASSETS=$(hack/assets.sh)
export KUBEBUILDER_ASSETS FLEETGATE_TEST_BACKEND=kind FLEETGATE_KIND_IMAGES=$images
go test -count 1 -p 1 -timeout 60m "$@" ./test/e2e ./test/install
