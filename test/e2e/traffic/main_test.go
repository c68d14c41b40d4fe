// Package traffic follows requests from objects in a real API server, through serve, the agent and the stand-in for
// dwara, to a backend's answer. All of the traffic stays in network namespaces that the tests make.
package traffic

import (
	"fmt"
	"os"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

func TestMain(m *testing.M) {
	if err := netns.Elevate(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fleet.Main(m)
}
