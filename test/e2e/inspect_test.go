package e2e

import (
	"fmt"
	"regexp"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/scenario"
)

func holdsAll(text string, patterns ...string) error {
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			return fmt.Errorf("no match for %s in:\n%s", pattern, text)
		}
	}
	return nil
}

func TestStatusAndExplainReadTheFleet(t *testing.T) {
	f := fleet.Shared(t, "east", "west")
	east, west := scenario.NewMember(t, f.Member("east")), scenario.NewMember(t, f.Member("west"))
	for _, m := range []scenario.Member{east, west} {
		m.Apply(t, scenario.Base, scenario.NewCertificate(t).Secret(),
			scenario.Route("cart", "cart.example.com", "name: cart"), scenario.Ingress("blog", "fleetgate", "blog.example.com", "cart"),
			scenario.Ingress("theirs", "nginx", "theirs.example.com", "gone"))
		expect.Must(t, f.Join(t.Context(), m.Name, m.Link.Kubeconfig))
	}
	east.Apply(t, scenario.Backend("shop", "cart", "10.101.0.1"))

	hub := "--kubeconfig=" + f.Hub.Kubeconfig
	await := func(args []string, code int, patterns ...string) {
		t.Helper()
		fleet.Eventually(t, func() error {
			result, _ := fleet.Fleetgate(t.Context(), append(args, hub)...)
			if result.ExitCode != code {
				return fmt.Errorf("%s: want exit code %d, got %+v", args, code, result)
			}
			return holdsAll(result.Stdout+result.Stderr, patterns...)
		})
	}
	status, explain := []string{"status"}, []string{"explain", "http://cart.example.com/"}

	t.Log("before serve runs")
	await(status, 1, `^east +Pending +- +- +2 +1 +0 +1 +-$`, `east: NotServed: `, `east: HTTPRoute shop/cart: Pending: `)

	t.Log("west lacks a Service")
	server := fleet.Serve(t, hub)
	await(status, 1, `^east +Ready +v1\.\S+ +v1\.\S+ +2 +2 +0 +0 +-$`, `^west +Degraded .* 2 +0 +2 +0 +-$`,
		`west: HTTPRoute shop/cart: BackendNotFound: `, `west: Ingress shop/blog: BackendNotFound: `, `\A[^\x1b]*\z`)
	await([]string{"status", "--cluster=east", "-o=json"}, 0, `"healthy": true`, `"routesAccepted": 2`)
	await([]string{"status", "--cluster=north"}, 1, `no member "north"; it has \[east, west\]`)
	await(explain, 0, `10\.101\.0\.1:8080 +100%`, `^The clusters differ`, `west: 100% get 500`)

	t.Log("it is repaired, under a watch")
	watch, err := fleet.StartFleetgate("status", "--watch", "--interval=200ms", hub)
	expect.Must(t, err)
	t.Cleanup(watch.Kill)
	fleet.Eventually(t, func() error { return holdsAll(watch.Output(), `^west +Degraded`) })
	west.Apply(t, scenario.Backend("shop", "cart", "10.102.0.1"))
	fleet.Eventually(t, func() error { return holdsAll(watch.Output(), `^west +Ready`) })
	expect.Must(t, watch.Stop())
	await(status, 0)
	await(explain, 0, `10\.102\.0\.1:8080`, `^All 2 clusters route it alike`)

	t.Log("serve stops, which the hub does not show, and west hangs")
	expect.Must(t, server.Stop())
	await(status, 1, `^east +NotServed`)
	west.Link.Stall()
	await(append(explain, "--timeout=3s"), 1, `10\.101\.0\.1:8080`, `could not examine west`)
}
