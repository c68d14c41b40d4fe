package members_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// awaitShares waits until the Leases of all members are held, by that many replicas, and each replica is connected to
// just its share. It returns the holders by member.
func (w *world) awaitShares(members int, replicas ...*fleet.Server) (holders map[string]string) {
	w.t.Helper()
	fleet.Eventually(w.t, func() (err error) {
		held := 0
		for _, replica := range replicas {
			metrics, err := replica.Metrics(w.t.Context())
			if err != nil {
				return err
			}
			connected, share := 0, 0
			for line := range strings.Lines(metrics) {
				if strings.HasPrefix(line, "fleetgate_member_ready{") {
					connected++
				}
				if strings.HasPrefix(line, "fleetgate_member_lease_held{") && strings.HasSuffix(line, " 1\n") {
					share++
				}
			}
			if even := float64(members) / float64(len(replicas)); connected != share || float64(share) < 0.8*even || float64(share) > 1.2*even {
				return fmt.Errorf("a replica is connected to %d members and holds %d, of %d", connected, share, members)
			}
			held += share
		}
		if holders, err = alias.Holders(w.t.Context(), w.east); err != nil {
			return err
		}
		distinct := slices.Compact(slices.Sorted(maps.Values(holders)))
		return expect.That(held == members && len(holders) == members && len(distinct) == len(replicas), "holders: %v", holders)
	})
	return holders
}

func TestReplicasShareTheMembersAndTakeOverFromEachOther(t *testing.T) {
	w := newWorld(t)
	const members = 6
	for i := range members {
		proxy, err := alias.Alias{Name: fmt.Sprint("m", i)}.Join(t.Context(), w.hub, w.east)
		expect.Must(t, err)
		t.Cleanup(proxy.Close)
	}
	first := w.serve()
	w.awaitShares(members, first)
	second := w.serve()
	w.awaitShares(members, first, second)

	expect.Must(t, first.Stop())
	w.awaitShares(members, second)

	third := w.serve()
	w.awaitShares(members, second, third)
	second.Kill()
	w.awaitShares(members, third)
	w.publishing("m0")
}
