#!/usr/bin/env bash
# e2e-kind.sh [all|journey] [TEST FLAG...] runs tests on kind, with the running Docker or else with a private engine.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source hack/kind/cache.sh

suite=${1:-all}
shift || true

# The tests of test/e2e that a real garbage collector, Deployment controller or role aggregation can affect. Those
# that make up Nodes, run the test kubelet, or count on serve to delete before a garbage collector, cannot run on kind.
e2e=(
	TestNoMistakeDeletesALoadBalancer
	TestPurgeRemovesAllThatWasApplied
	TestTenantRightsFollowItsScope
)
case $suite in
all) tests=(-run "^($(IFS='|' && echo "${e2e[*]}")|TestJourney|TestUpgradeFromTheLastRelease)\$" ./test/journey ./test/e2e) ;;
journey) tests=(-run '^TestJourney$' ./test/journey) ;;
*)
	echo "usage: e2e-kind.sh [all|journey] [TEST FLAG...]" >&2
	exit 2
	;;
esac

engine=()
if ! docker info >/dev/null 2>&1; then
	engine=(hack/kind/with-engine.sh)
	hack/kind/with-engine.sh --check
fi

# Images hold static programs. Building all else the same way compiles each package once.
export CGO_ENABLED=0

# The private engine has no network, so fetch everything first.
go mod download
for tool in helm kind; do hack/tool.sh $tool >/dev/null; done
KUBEBUILDER_ASSETS=$(hack/assets.sh)

# This takes the place of the backend's image in docs/quickstart, so that no test needs a registry.
build_echo() {
	go run ./hack/release -package sigs.k8s.io/gateway-api/conformance/echo-basic -repository registry.k8s.io/gateway-api/echo-basic \
		-version v1.5.1 -platforms "linux/$(go env GOHOSTARCH)" -out "$1" image
}
FLEETGATE_KIND_ECHO=$(cached echo build_echo hack/e2e-kind.sh go.mod)
[[ $suite != all ]] || FLEETGATE_KIND_RELEASED=$(cached released hack/kind/build-released.sh hack/kind/build-released.sh)

export KUBEBUILDER_ASSETS FLEETGATE_KIND_ECHO FLEETGATE_KIND_RELEASED FLEETGATE_TEST_BACKEND=kind
exec "${engine[@]}" go test -tags kind -v -vet=off -count 1 -p 1 -timeout 40m "${tests[@]}" "$@"
