// Package e2e tests the fleetgate binary against real clusters.
//
// Tests borrow the hub and the members east, west and south with fleet.Shared, one test at a time, and find them empty.
package e2e

import (
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestMain(m *testing.M) { fleet.Main(m) }
