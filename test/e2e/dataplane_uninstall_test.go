package e2e

import (
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

const serveDeployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: fleetgate-system, name: ` + fleet.ChartRelease + `},
  spec: {replicas: 0, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}}`

func TestOnlyAnUninstallRemovesTheFinalizers(t *testing.T) {
	const ownDeployment = "--deployment=fleetgate-system/" + fleet.ChartRelease
	p := newPlatform(t, "east")
	east := p.Member("east")
	p.apply(east, p.namespace("shop", ""), publicGateway(httpListener))
	p.apply(p.Hub, serveDeployment, p.object("Dataplane", "default", "{image: dwara}"),
		p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default}"))
	p.serve(ownDeployment)
	p.awaitState("Dataplane default", "east", v1alpha1.StateProcessing, "")
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "")
	service := p.edgeService(east)
	p.remove("Dataplane default")
	p.awaitReady("Dataplane default", "DeletionPending", "Gateway shop/edge")
	stopAndExpect := func(want string) {
		t.Helper()
		p.must(p.server.Stop())
		got := p.kubectl(p.Hub, "get", "dataplanes,gatewayconfigs", "--output=jsonpath={range .items[*]}{.metadata.name} {.metadata.finalizers[*]} {end}")
		if strings.TrimSpace(got) != want {
			t.Fatalf("the hub has %q, want %q", got, want)
		}
	}

	stopAndExpect("default fleetgate.dev/proxies public fleetgate.dev/proxies")

	p.serve(ownDeployment)
	p.kubectl(p.Hub, "patch", "gatewayconfig", "public", "--type=json", `--patch=[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/hold"}]`)
	p.kubectl(p.Hub, "delete", "deployment", fleet.ChartRelease, "--namespace=fleetgate-system")
	stopAndExpect("public example.com/hold")
	if now := p.edgeService(east); now.UID != service.UID {
		t.Error("the proxy's Service was replaced")
	}
}

func TestPurgeRemovesAllThatWasApplied(t *testing.T) {
	p := newPlatform(t, "east")
	east := p.Member("east")
	p.apply(east, p.namespace("shop", ""), publicGateway(httpListener))
	p.apply(p.Hub, `{apiVersion: v1, kind: Secret, metadata: {namespace: fleetgate-system, name: pull}, stringData: {.dockerconfigjson: "{}"}}`,
		p.object("Dataplane", "default", "{image: dwara, imagePullSecrets: [{name: pull}]}"),
		p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default}"),
		p.object("Tenant", "shop", "{clusterSelector: {}, namespaces: {names: [shop]}}"))
	p.serve()
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "Deployment shop/"+edgeProxy)
	p.awaitReady("Tenant shop", "Ready", "1 of 1")

	_, err := fleet.Fleetgate(t.Context(), "leave", "east", "--purge", "--kubeconfig", p.Hub.Kubeconfig)
	p.must(err)
	p.awaitNothingApplied(east)
	if left := p.kubectl(east, "get", "secrets,configmaps", "--all-namespaces", "--output=name"); strings.Contains(left, "fleetgate") {
		t.Errorf("the member still has:\n%s", left)
	}
	p.kubectl(east, "get", "gateway", "edge", "--namespace=shop")
	p.awaitReady("GatewayConfig public", "Ready", "no cluster")
}
