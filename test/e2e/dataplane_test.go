package e2e

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

const (
	httpListener = "{name: http, port: 80, protocol: HTTP}"
	// edgeProxy names the objects of the Gateway shop/edge.
	edgeProxy = "fleetgate-edge-56c25e22ccb8"
)

func publicGateway(listeners ...string) string {
	return `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: shop, name: edge},
  spec: {gatewayClassName: public, listeners: [` + strings.Join(listeners, ", ") + `]}}`
}

// awaitEdge waits until one of the objects of the Gateway shop/edge passes a check.
func awaitEdge[T any, P interface {
	*T
	client.Object
}](p *platform, member *fleet.Cluster, suffix string, check func(P) bool) (object P) {
	p.t.Helper()
	fleet.Eventually(p.t, func() error {
		object = new(T)
		err := member.Client.Get(p.t.Context(), client.ObjectKey{Namespace: "shop", Name: edgeProxy + suffix}, object)
		if err == nil && !check(object) {
			err = fmt.Errorf("in %s, the %T is %.3000v", member.Name, object, fmt.Sprint(object))
		}
		return err
	})
	return object
}

func (p *platform) awaitDwaraImage(member *fleet.Cluster, image string) *appsv1.Deployment {
	p.t.Helper()
	return awaitEdge(p, member, "", func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.InitContainers[1].Image == image })
}

func (p *platform) edgeService(member *fleet.Cluster) *corev1.Service {
	p.t.Helper()
	return awaitEdge(p, member, "", func(*corev1.Service) bool { return true })
}

// awaitProgrammed waits for the status of the Programmed condition of shop/edge, and a part of its message.
func (p *platform) awaitProgrammed(member *fleet.Cluster, status, message string) *gatewayv1.Gateway {
	p.t.Helper()
	gateway := &gatewayv1.Gateway{}
	fleet.Eventually(p.t, func() error {
		err := member.Client.Get(p.t.Context(), client.ObjectKey{Namespace: "shop", Name: "edge"}, gateway)
		got := meta.FindStatusCondition(gateway.Status.Conditions, "Programmed")
		if err == nil && (got == nil || got.ObservedGeneration != gateway.Generation || string(got.Status) != status || !strings.Contains(got.Message, message)) {
			err = fmt.Errorf("in %s, Programmed is %+v", member.Name, got)
		}
		return err
	})
	return gateway
}

func TestDataplaneChangesReachProxies(t *testing.T) {
	p := newPlatform(t, "east", "west")
	east, west := p.Member("east"), p.Member("west")
	for _, member := range p.Members {
		p.apply(member, p.namespace("shop", ""), publicGateway(httpListener))
	}
	p.apply(p.Hub, p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default, ingressClass: {namespace: ingress}}"))
	p.serve("--agent-image=agent:1")

	t.Log("what is missing is named")
	p.awaitState("GatewayConfig public", "east", v1alpha1.StatePending, "Dataplane default does not exist")
	p.awaitProgrammed(east, "False", "Dataplane default does not exist")
	p.apply(p.Hub, p.object("Dataplane", "default", `{image: "dwara:1", replicas: 3, timeout: 1s, imagePullSecrets: [{name: values, key: pull}],
  env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: values, key: token}}}]}`))
	p.awaitState("Dataplane default", "east", v1alpha1.StatePending, "Secret fleetgate-system/values does not exist")
	values := `{apiVersion: v1, kind: Secret, metadata: {namespace: fleetgate-system, name: values}, stringData: {pull: "{}", token: %s, other: private}}`
	p.apply(p.Hub, fmt.Sprintf(values, "first"))
	p.awaitState("Dataplane default", "east", v1alpha1.StateError, "not ready after 1s: Deployment ingress/fleetgate-public-")

	t.Log("a changed value is copied, and rolls the pods")
	first := p.awaitDwaraImage(east, "dwara:1")
	p.apply(p.Hub, fmt.Sprintf(values, "second"))
	awaitEdge(p, east, "-env", func(s *corev1.Secret) bool { return len(s.Data) == 1 && string(s.Data["values_token"]) == "second" })
	rolled := awaitEdge(p, east, "", func(d *appsv1.Deployment) bool { return d.Generation > first.Generation })

	t.Log("a new release, a new HTTP listener and giving up replicas change no pod")
	p.must(p.server.Stop())
	p.patchSpec("Dataplane default", `{"replicas":null}`)
	p.apply(east, publicGateway(httpListener, "{name: other, port: 8080, protocol: HTTP}"))
	p.serve("--agent-image=agent:2")
	awaitEdge(p, east, "", func(s *corev1.Service) bool { return len(s.Spec.Ports) == 2 })
	if now := p.awaitDwaraImage(east, "dwara:1"); now.Generation != rolled.Generation || now.Spec.Template.Spec.Containers[0].Image != "agent:1" {
		t.Errorf("the Deployment went from %+v to %+v", rolled.Spec, now.Spec)
	}
	p.kubectl(east, "scale", "deployment", edgeProxy, "--namespace=shop", "--replicas=7")

	t.Log("an override reaches one cluster, and a member that is down catches up")
	p.links["west"].Cut()
	p.apply(p.Hub, p.object("Dataplane", "next", `{image: "dwara:2"}`))
	p.patchSpec("GatewayConfig public", `{"overrides":[{"clusterSelector":{"matchLabels":{"name":"east"}},"dataplane":"next"}]}`)
	p.patchSpec("Dataplane default", `{"image":"dwara:1.1"}`)
	if replicas := *p.awaitDwaraImage(east, "dwara:2").Spec.Replicas; replicas != 7 {
		t.Errorf("the autoscaler's 7 replicas became %d", replicas)
	}
	p.awaitState("Dataplane default", "east", "", "")
	p.awaitState("Dataplane default", "west", v1alpha1.StatePending, "MemberCluster west is not ready")
	if left := p.kubectl(east, "get", "secrets", "--all-namespaces", "--selector=fleetgate.dev/set", "--output=name"); left != "" {
		t.Errorf("copies that nothing names are left: %s", left)
	}
	p.links["west"].Heal()
	p.awaitDwaraImage(west, "dwara:1.1")
}

func TestNoMistakeDeletesALoadBalancer(t *testing.T) {
	p := newPlatform(t, "east")
	east := p.Member("east")
	p.apply(east, p.namespace("shop", ""), publicGateway(httpListener),
		`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: shop, name: cart},
  spec: {ingressClassName: public, defaultBackend: {service: {name: cart, port: {number: 80}}}}}`,
		`{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: `+edgeProxy+`}, spec: {ports: [{port: 1234}]}}`)
	p.apply(p.Hub, p.object("Dataplane", "default", "{image: dwara}"), p.object("GatewayConfig", "public", "{clusterSelector: {}, dataplane: default}"))
	p.serve()

	t.Log("a user's Service has the proxy's name")
	p.awaitProgrammed(east, "False", "Service shop/"+edgeProxy+": it exists and is not fleetgate's")
	if ports := p.edgeService(east).Spec.Ports; len(ports) != 1 || ports[0].Port != 1234 {
		t.Errorf("the user's Service has the ports %v", ports)
	}
	p.must(east.Client.Delete(t.Context(), p.edgeService(east)))
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "Deployment shop/"+edgeProxy)
	services := func() string {
		return p.kubectl(east, "get", "services", "--all-namespaces", "--selector=fleetgate.dev/proxy", "--output=jsonpath={.items[*].metadata.uid}")
	}
	original := services()
	expectKept := func(after string) {
		t.Helper()
		if now := services(); now != original || len(strings.Fields(now)) != 2 {
			t.Fatalf("after %s, the Services went from %s to %s", after, original, now)
		}
	}

	p.kubectl(east, "delete", "gatewayclass,ingressclass", "public", "--wait=false")
	p.kubectl(east, "wait", "--for=create", "--timeout=1m", "gatewayclass/public")
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateProcessing, "Deployment fleetgate-proxies/")
	expectKept("deleting the classes")

	p.patchSpec("GatewayConfig public", `{"clusterSelector":{"matchLabels":{"name":"typo"}}}`)
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateDeletionPending, "left serving: still used by Gateway shop/edge, Ingress shop/cart")
	expectKept("deselecting the cluster")
	p.patchSpec("GatewayConfig public", `{"clusterSelector":{"matchLabels":null}}`)
	p.awaitState("Dataplane default", "east", v1alpha1.StateProcessing, "")

	p.patchSpec("GatewayConfig public", `{"ingressClass":{"gateway":"shop/typo"}}`)
	p.awaitState("GatewayConfig public", "east", v1alpha1.StateDeletionPending, "still used by Ingress shop/cart")
	expectKept("merging into a Gateway that does not exist")
	p.patchSpec("GatewayConfig public", `{"ingressClass":null}`)

	for _, object := range []string{"Dataplane default", "GatewayConfig public"} {
		p.remove(object)
		p.awaitReady(object, "DeletionPending", "east: still used by Gateway shop/edge, Ingress shop/cart")
		expectKept("deleting " + object)
	}

	p.kubectl(east, "delete", "gateway", "edge", "--namespace=shop")
	p.awaitState("Dataplane default", "east", v1alpha1.StateDeletionPending, "still used by Ingress shop/cart")
	p.kubectl(east, "delete", "ingress", "cart", "--namespace=shop")
	p.awaitGone("Dataplane default")
	p.awaitGone("GatewayConfig public")
	p.awaitNothingApplied(east)
}
