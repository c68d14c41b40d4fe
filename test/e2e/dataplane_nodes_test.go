package e2e

import (
	"fmt"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/scenario"
)

func TestANodePortAddressIsReplacedWhenItsNodeGoes(t *testing.T) {
	p := newPlatform(t, "east")
	east := scenario.Member{Cluster: p.Member("east")}
	setNode := func(name, address, ready string) {
		east.Apply(t, "{apiVersion: v1, kind: Node, metadata: {name: "+name+"}}")
		east.Run(t, "patch", "node", name, "--subresource=status", "--type=merge", fmt.Sprintf(
			`--patch={"status": {"addresses": [{"type": "ExternalIP", "address": %q}], "conditions": [{"type": "Ready", "status": %q}]}}`, address, ready))
	}
	awaitAddress := func(want string) {
		t.Helper()
		east.Await(t, "Gateway shop/edge", scenario.GatewayAddresses, want)
	}
	setNode("a", "192.0.2.1", "True")
	setNode("b", "192.0.2.2", "True")
	east.Apply(t, p.namespace("shop", ""), publicGateway(httpListener))
	p.apply(p.Hub, p.object("Dataplane", "default", "{image: dwara, service: {type: NodePort}}"),
		p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default}"))
	p.serve()
	awaitAddress("192.0.2.1")

	setNode("a", "192.0.2.1", "False")
	awaitAddress("192.0.2.2")

	setNode("c", "192.0.2.3", "True")
	east.Run(t, "delete", "node", "b")
	awaitAddress("192.0.2.3")
}
