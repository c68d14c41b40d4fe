package fleet

import (
	"context"
	"strings"
	"testing"
)

// Server is a running fleetgate serve.
type Server struct {
	*Process
	// MetricsURL and HealthURL have no path.
	MetricsURL, HealthURL string
}

// StartServer runs fleetgate serve and waits until it answers /healthz. Metrics and probes get free ports, and
// workspaces are off, unless the flags say otherwise. Given a hub's admin, serve runs as the chart's ServiceAccount.
func StartServer(ctx context.Context, flags ...string) (*Server, error) {
	flags, err := asChartAccount(flags)
	if err != nil {
		return nil, err
	}
	metrics, health := FreeAddress(), FreeAddress()
	args := []string{"serve", "--metrics-bind-address=" + metrics, "--health-probe-bind-address=" + health, "--workspace-bind-address=0"}
	process, err := StartFleetgate(append(args, flags...)...)
	if err != nil {
		return nil, err
	}
	s := &Server{Process: process, MetricsURL: "http://" + metrics, HealthURL: "http://" + health}
	if err := process.Await(ctx, func() error { return get(ctx, s.HealthURL+"/healthz") }); err != nil {
		process.Kill()
		return nil, err
	}
	return s, nil
}

// Metrics returns one scrape.
func (s *Server) Metrics(ctx context.Context) (string, error) {
	return fetch(ctx, s.MetricsURL+"/metrics")
}

// Serve is StartServer for a test. At the test's end it stops the server if that still runs, fails the test if the
// server stopped badly or met a data race, and shows the end of its log if the test failed.
func Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	s, err := StartServer(t.Context(), flags...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		select {
		case <-s.Done():
		default:
			if err := s.Stop(); err != nil {
				t.Error(err)
			}
		}
		for _, sign := range []string{"WARNING: DATA RACE", "\npanic: ", "\nfatal error: "} {
			if _, report, found := strings.Cut(s.Output(), sign); found {
				t.Errorf("serve: %s%.6000s", sign, report)
			}
		}
		if t.Failed() {
			t.Logf("log of serve:\n%s", s.tail())
		}
	})
	return s
}
