// Package e2e tests the fleetgate binary against real clusters.
//
// Tests borrow the hub and the members east, west and south with fleet.Shared, one test at a time, and find them empty.
package e2e

import (
	"log"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

func TestMain(m *testing.M) {
	// Only the tests that run pods need namespaces, and they fail by themselves without.
	if !fleet.OnKind() {
		if err := netns.Elevate(); err != nil {
			log.Print(err)
		}
	}
	fleet.Main(m)
}
