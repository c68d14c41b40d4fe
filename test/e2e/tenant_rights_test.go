package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

const (
	shopEditorAccount = "fleetgate-system:workspace-shop-editor"
	shopViewerAccount = "fleetgate-system:workspace-shop-viewer"
	createRouteIn     = "create httproutes.gateway.networking.k8s.io "
)

func TestTenantRightsFollowItsScope(t *testing.T) {
	p := newPlatform(t, "east", "west")
	east, west := p.Member("east"), p.Member("west")
	p.apply(east, p.namespace("shop", ""), p.namespace("cart", "team: shop"), p.namespace("blog", ""))
	p.apply(west, p.namespace("shop", ""))
	p.apply(p.Hub, p.object("Tenant", "shop",
		"{clusterSelector: {matchLabels: {name: east}}, namespaces: {names: [shop, later], selector: {matchLabels: {team: shop}}}, hostnames: [shop.example.com]}"))
	p.serve()
	p.awaitReady("Tenant shop", "Ready", "1 of 1")
	p.awaitState("Tenant shop", "east", v1alpha1.StateReady, "namespace later does not exist")
	for request, allowed := range map[string]bool{
		createRouteIn + "shop": true, createRouteIn + "cart": true, createRouteIn + "blog": false, "get services shop": true,
		"get secrets shop": false, "update httproutes.gateway.networking.k8s.io/status shop": false,
		"create endpointslices.discovery.k8s.io shop": false, "create gateways.gateway.networking.k8s.io shop": false,
	} {
		p.awaitRight(east, shopEditorAccount, request, allowed)
	}
	p.awaitRight(east, shopViewerAccount, "get httproutes.gateway.networking.k8s.io shop", true)
	p.awaitRight(east, shopViewerAccount, createRouteIn+"shop", false)
	p.awaitRight(west, shopEditorAccount, createRouteIn+"shop", false)

	t.Log("namespaces gain and lose labels, and a binding is deleted")
	p.apply(east, p.namespace("cart", "team: none"), p.namespace("blog", "team: shop"))
	p.awaitRight(east, shopEditorAccount, createRouteIn+"blog", true)
	p.awaitRight(east, shopEditorAccount, createRouteIn+"cart", false)
	p.kubectl(east, "delete", "rolebindings", "--all", "--namespace=shop", "--wait=false")
	p.awaitRight(east, shopEditorAccount, createRouteIn+"shop", true)

	t.Log("a younger tenant asks for the same namespace and hostname")
	p.apply(p.Hub, p.object("Tenant", "young", "{clusterSelector: {}, namespaces: {names: [shop]}, hostnames: [shop.example.com]}"))
	p.awaitReady("Tenant young", "HostnameConflict", "older Tenant shop")
	p.awaitState("Tenant young", "east", v1alpha1.StateError, "namespace shop belongs to the older Tenant shop")
	p.awaitRight(east, "fleetgate-system:workspace-young-editor", createRouteIn+"shop", false)
	p.awaitRight(west, "fleetgate-system:workspace-young-editor", createRouteIn+"shop", true)
	p.remove("Tenant young")

	t.Log("the tenant moves to another cluster and export")
	p.patchSpec("Tenant shop", `{"clusterSelector":{"matchLabels":{"name":"west"}},"exports":["gateways"]}`)
	p.awaitRight(west, shopEditorAccount, "create gateways.gateway.networking.k8s.io shop", true)
	p.awaitState("Tenant shop", "east", "", "")
	p.awaitNothingApplied(east)

	t.Log("a suspended member is written to only once it is resumed")
	p.patchSpec("MemberCluster west", `{"suspend":true}`)
	p.awaitState("Tenant shop", "west", v1alpha1.StatePending, "suspended")
	p.must(p.server.Stop())
	p.remove("Tenant shop")
	p.serve()
	fleet.Eventually(t, func() error {
		if left := p.kubectl(p.Hub, "get", "serviceaccounts", "--namespace=fleetgate-system", "--output=name"); strings.Contains(left, "tenant-") {
			return fmt.Errorf("the hub still has %s", left)
		}
		return nil
	})
	p.awaitRight(west, shopEditorAccount, createRouteIn+"shop", true)
	p.patchSpec("MemberCluster west", `{"suspend":false}`)
	p.awaitNothingApplied(west)
}

func TestExportShowsWhatItLacks(t *testing.T) {
	p := newPlatform(t, "east")
	east := p.Member("east")
	p.apply(east, p.namespace("shop", ""))
	p.apply(p.Hub, p.object("Tenant", "shop", "{clusterSelector: {}, namespaces: {names: [shop]}, exports: [routing, widgets]}"))
	p.serve()
	p.awaitReady("Tenant shop", "ExportNotFound", "APIExport widgets")

	export := p.object("APIExport", "widgets", `{resources: [{group: example.com, resource: widgets, schema: v1.widgets.example.com, verbs: [get, create]}]}`)
	p.apply(p.Hub, export)
	identity := p.awaitReady("APIExport widgets", "SchemaNotFound", "v1.widgets.example.com").IdentityHash

	crd := filepath.Join(t.TempDir(), "crd.yaml")
	p.must(os.WriteFile(crd, []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {plural: widgets, kind: Widget}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: first}}}]`), 0o600))
	snapshot, err := fleet.Fleetgate(t.Context(), "snapshot", "-f", crd)
	p.must(err)
	p.apply(p.Hub, snapshot.Stdout)
	p.awaitReady("APIResourceSchema v1.widgets.example.com", "Ready", "")
	if err := p.Hub.Apply(t.Context(), strings.Replace(snapshot.Stdout, "first", "second", 1)); err == nil || !strings.Contains(err.Error(), "immutable") {
		t.Errorf("changing a schema gave %v", err)
	}
	if got := p.awaitReady("APIExport widgets", "Ready", "").IdentityHash; got != identity || got == "" {
		t.Errorf("the identity went from %q to %q", identity, got)
	}

	t.Log("fleetgate itself lacks the right, which holds up no other export")
	p.awaitState("Tenant shop", "east", v1alpha1.StateError, `add the rules {apiGroups: ["example.com"], resources: ["widgets"], verbs: ["create", "get"]}`)
	p.awaitRight(east, shopEditorAccount, createRouteIn+"shop", true)
	stop, err := east.StartControllerManager("clusterrole-aggregation")
	p.must(err)
	defer stop()
	p.apply(east, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: widgets, labels: {fleetgate.dev/aggregate-to-member: "true"}},
  rules: [{apiGroups: ["example.com"], resources: ["widgets"], verbs: ["create", "get"]}]}`)
	p.awaitReady("Tenant shop", "Ready", "")
	p.awaitRight(east, shopEditorAccount, "create widgets.example.com shop", true)

	t.Log("the member lacks the CRD, and then gets it")
	p.awaitState("Tenant shop", "east", v1alpha1.StateReady, "the CRD widgets.example.com of APIExport widgets is not installed")
	p.kubectl(east, "create", "-f", crd)
	p.awaitStatus("Tenant shop", func(status platformStatus, _ int64) bool {
		return len(status.Clusters) == 1 && status.Clusters[0].Message == ""
	})
	p.kubectl(east, "delete", "-f", crd)
	p.awaitState("Tenant shop", "east", v1alpha1.StateReady, "is not installed")

	p.remove("APIExport widgets")
	p.awaitRight(east, shopEditorAccount, "create widgets.example.com shop", false)
	p.apply(p.Hub, export, p.object("APIExport", "rival", `{resources: [{group: example.com, resource: widgets, schema: v1.widgets.example.com, verbs: [get]}]}`))
	if got := p.awaitReady("APIExport widgets", "Ready", "").IdentityHash; got == identity {
		t.Error("an export that was made again kept its identity")
	}
	p.patchSpec("Tenant shop", `{"exports":["widgets","rival"]}`)
	p.awaitReady("Tenant shop", "ExportConflict", "widgets and rival claim widgets.example.com")
}

func TestHubAsItsOwnMemberGetsTenantsAndClasses(t *testing.T) {
	p := newPlatform(t)
	p.must(p.Join(t.Context(), "self", p.Hub.Kubeconfig))
	p.apply(p.Hub, p.namespace("shop", ""), p.object("Tenant", "shop", "{clusterSelector: {}, namespaces: {names: [shop]}}"),
		p.object("Dataplane", "default", "{image: dwara}"),
		p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default, serviceAccountName: deployer}"))
	p.serve()
	p.awaitReady("Tenant shop", "Ready", "1 of 1")
	p.awaitRight(p.Hub, shopEditorAccount, "create ingresses.networking.k8s.io shop", true)
	p.awaitRight(p.Hub, "fleetgate-system:tenant-shop-editor", "create ingresses.networking.k8s.io shop", false)

	t.Log("the GatewayConfig's account needs rights; the Gateway API, which this cluster lacks, is not needed")
	p.awaitState("GatewayConfig public", "self", v1alpha1.StateError, `fleetgate-system:deployer" cannot patch resource "ingressclasses"`)
	p.kubectl(p.Hub, "create", "clusterrolebinding", "deployer", "--clusterrole=cluster-admin", "--serviceaccount=fleetgate-system:deployer")
	p.awaitState("GatewayConfig public", "self", v1alpha1.StateProcessing, "Deployment fleetgate-proxies/")
}

func TestHubRefusesMalformedObjects(t *testing.T) {
	p := newPlatform(t)
	for want, manifest := range map[string]string{
		"spec.image: Invalid":        p.object("Dataplane", "a", `{image: ""}`),
		"spec.timeout":               p.object("Dataplane", "a", "{image: dwara, timeout: soon}"),
		"at least 1s":                p.object("Dataplane", "a", "{image: dwara, requeueInterval: 0s}"),
		"DWARA_BIND would replace":   p.object("Dataplane", "a", "{image: dwara, env: [{name: DWARA_BIND, value: x}]}"),
		"need type LoadBalancer":     p.object("Dataplane", "a", "{image: dwara, service: {type: NodePort, loadBalancerClass: x}}"),
		"spec.dataplane: Required":   p.object("GatewayConfig", "a", "{clusterSelector: {}}"),
		"choose another name":        p.object("APIExport", "routing", "{}"),
		`Unsupported value: "bind"`:  p.object("APIExport", "a", "{resources: [{resource: secrets, verbs: [bind]}]}"),
		`Unsupported value: "token"`: p.object("APIExport", "a", "{resources: [{resource: serviceaccounts, verbs: [get], subresources: [token]}]}"),
		"needs a namespace":          p.object("Tenant", "a", "{subjects: [{kind: ServiceAccount, name: ci}]}"),
	} {
		if err := p.Hub.Apply(t.Context(), manifest); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", manifest, err, want)
		}
	}
}
