package e2e

import (
	"errors"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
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
	server := fleet.Serve(t, "--kubeconfig", hub.Kubeconfig, "--workspace-bind-address", workspaces)
	p.must(server.Await(t.Context(), func() error {
		if !strings.Contains(server.Output(), "until the hub has been read once") {
			return errors.New("serve has not said that it waits")
		}
		return nil
	}))

	hub.Heal()
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "Deployment shop/"+edgeProxy)
	p.awaitReady("Tenant shop", "Ready", "1 of 1")
	p.awaitStatus("Tenant shop", func(status platformStatus, _ int64) bool { return strings.Contains(status.URL, workspaces) })
}
