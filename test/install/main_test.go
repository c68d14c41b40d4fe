// Package install tests the Helm chart with real Helm, and its pods on the test kubelet.
package install

import (
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

func TestMain(m *testing.M) {
	_ = netns.Elevate() // The kubelet says so if it cannot make a namespace.
	fleet.Main(m)
}
