package scenario

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Gate makes a proxy answer 500 to the requests that match a fault, for one fault after another.
type Gate struct {
	mu         sync.Mutex
	faults     []func(*http.Request) bool
	rejections map[string]int
}

// NewGate starts the first fault.
func NewGate(link *fleet.Proxy, faults ...func(*http.Request) bool) *Gate {
	g := &Gate{faults: faults, rejections: map[string]int{}}
	link.Reject(http.StatusInternalServerError, g.rejects)
	return g
}

func (g *Gate) rejects(r *http.Request) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.faults) == 0 || !g.faults[0](r) {
		return false
	}
	g.rejections[r.Method+" "+r.URL.Path+" "+r.URL.Query().Get("watch")]++
	return true
}

// AwaitRejections waits until the current fault has met one request that many times.
func (g *Gate) AwaitRejections(t testing.TB, times int) {
	t.Helper()
	fleet.Eventually(t, func() error {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, count := range g.rejections {
			if count >= times {
				return nil
			}
		}
		return fmt.Errorf("the rejected requests are %v", g.rejections)
	})
}

// Next ends the current fault and starts the next, if there is one.
func (g *Gate) Next() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.faults = g.faults[1:]
	clear(g.rejections)
}
