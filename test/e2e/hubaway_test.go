package e2e

import (
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestServeWaitsForAHubThatIsAwayAtTheStart(t *testing.T) {
	p := newPlatform(t, "east")
	east := p.Member("east")
	p.apply(east, p.namespace("shop", ""), publicGateway(httpListener))
	p.apply(p.Hub, p.object("Dataplane", "default", "{image: dwara}"), p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default}"),
		p.object("Tenant", "shop", "{clusterSelector: {}, namespaces: {names: [shop]}}"))
	hub, workspaces := p.Hub.Proxy(t), fleet.FreeAddress()
	hub.Cut()
	west := fleet.SharedCluster(t, "west", fleet.Options{})
	flags := []string{"--kubeconfig", hub.Kubeconfig, "--member", "west=" + west.Kubeconfig}
	stopped, kept := fleet.Serve(t, flags...), fleet.Serve(t, append(flags, "--workspace-bind-address", workspaces)...)
	for _, server := range []*fleet.Server{stopped, kept} {
		p.must(server.Await(t.Context(), func() error {
			_, since, _ := strings.Cut(server.Output(), "Connected to member")
			return expect.That(strings.Contains(since, "level=ERROR"), "serve does not say that the hub is away")
		}))
	}
	if err := stopped.Stop(); err != nil {
		t.Errorf("serve does not stop cleanly while it waits: %v", err)
	}
	westLease := func() error {
		return west.Client.Get(t.Context(), client.ObjectKey{Namespace: v1alpha1.SystemNamespace, Name: v1alpha1.LeaseName}, &coordinationv1.Lease{})
	}
	if err := westLease(); !apierrors.IsNotFound(err) {
		t.Errorf("serve took the Lease of a member that it cannot publish to: %v", err)
	}

	hub.Heal()
	fleet.Eventually(t, westLease)
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "Deployment shop/"+edgeProxy)
	p.awaitReady("Tenant shop", "Ready", "1 of 1")
	p.awaitStatus("Tenant shop", func(status platformStatus, _ int64) bool { return strings.Contains(status.URL, workspaces) })
}
