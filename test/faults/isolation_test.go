package faults

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/scenario"
)

// neighbours is a member in which the namespace noisy has faults, and shop must not notice.
type neighbours struct {
	*world
	server *fleet.Server
	// serve starts a server that lasts until the whole test ends.
	serve func() *fleet.Server
}

func TestAFaultStaysWithItsObject(t *testing.T) {
	t.Parallel()
	// It has a cluster of its own, because it ends by deleting a CRD.
	n := &neighbours{world: newWorld(t, fleet.SharedCluster(t, "neighbours", fleet.Options{Local: true}))}
	n.Apply(t, `{apiVersion: v1, kind: Namespace, metadata: {name: noisy}}`, undecodableRoute("listed", hugeMaxAge))
	n.serve = func() *fleet.Server { return fleet.Serve(t, n.Flag()) }
	n.server = n.serve()
	n.expectUnharmed(t)

	for _, part := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"routes that do not fit their Go type", n.undecodableRoutes},
		{"a user's own mark", n.forgedMark},
		{"a Secret and a ConfigMap that are forbidden", n.forbiddenReferences},
		{"writes that hang in one namespace", n.hangingWrites},
		{"a Lease update that fails", n.failingLeaseUpdate},
		{"a full quota for many Gateways", n.fullQuota},
		{"a kind of route that is forbidden", n.forbiddenKind},
		{"a CRD that is terminating", n.terminatingCRD},
	} {
		t.Run(part.name, func(t *testing.T) {
			defer n.Link.Heal()
			part.run(t)
		})
	}
}

// expectUnharmed shows that a change in shop is published, and that serve has never let go of the Lease.
func (n *neighbours) expectUnharmed(t *testing.T) {
	t.Helper()
	n.changes++
	address := fmt.Sprintf("10.4.%d.1", n.changes)
	n.Apply(t, scenario.Endpoints("shop", "cart", address))
	n.AwaitPublished(t, scenario.Edge, address)
	if terms := strings.Count(n.server.Output(), "Took the member's Lease"); terms != 1 {
		t.Errorf("the Lease was taken %d times", terms)
	}
}

// awaitText waits until a field of an object holds each of the texts.
func (w *world) awaitText(t *testing.T, object, path string, texts ...string) {
	t.Helper()
	fleet.Eventually(t, func() error {
		got, err := w.Field(t, object, path)
		lacks := func(text string) bool { return !strings.Contains(got, text) }
		return errors.Join(err, expect.That(!slices.ContainsFunc(texts, lacks), "%s %s is %.2000s, want %q in it", object, path, got, texts))
	})
}

func (w *world) awaitEvent(t *testing.T, name, text string) {
	t.Helper()
	fleet.Eventually(t, func() error {
		var events corev1.EventList
		err := w.Client.List(t.Context(), &events, client.MatchingFields{"involvedObject.name": name})
		found := slices.ContainsFunc(events.Items, func(event corev1.Event) bool { return strings.Contains(event.Message, text) })
		return errors.Join(err, expect.That(found, "none of the %d Events of %s says %q", len(events.Items), name, text))
	})
}

const (
	hugeMaxAge      = `{type: CORS, cors: {allowOrigins: ["https://example.com"], maxAge: 31536000000}}`
	hugeDenominator = `{type: RequestMirror, requestMirror: {backendRef: {name: web, port: 80}, fraction: {numerator: 1, denominator: 3000000000}}}`
)

func undecodableRoute(name, filter string) string {
	return fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: noisy, name: %s},
  spec: {parentRefs: [{namespace: infra, name: edge}], hostnames: [%[1]s.example.net], rules: [{filters: [%s]}]}}`, name, filter)
}

func noisyGateways(prefix string, count int, listener string) string {
	gateways := make([]string, count)
	for i := range gateways {
		gateways[i] = fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: noisy, name: %s-%d},
  spec: {gatewayClassName: fleetgate, addresses: [{value: 192.0.2.50}], listeners: [{name: main, %s}]}}`, prefix, i, listener)
	}
	return scenario.Join(gateways...)
}

const (
	plainListener = "port: 80, protocol: HTTP"
	isProgrammed  = `{.status.conditions[?(@.type=="Programmed")].status}`
)

func writesNoisySecrets(r *http.Request) bool {
	return r.Method != http.MethodGet && strings.Contains(r.URL.Path, "/namespaces/noisy/secrets")
}

func (n *neighbours) undecodableRoutes(t *testing.T) {
	n.Apply(t, undecodableRoute("watched", hugeDenominator))
	n.expectUnharmed(t)
	n.awaitText(t, "HTTPRoute noisy/listed", "{.status}", "cors.maxAge: 31536000000")
	n.awaitText(t, "HTTPRoute noisy/watched", "{.status}", "fraction.denominator: 3000000000")
	n.Await(t, "HTTPRoute noisy/listed", "{.spec.rules[0].filters[0].cors.maxAge} {.metadata.generation}{.metadata.annotations}", "31536000000 1")

	n.Apply(t, undecodableRoute("watched", strings.Replace(hugeDenominator, "3000000000", "3", 1)))
	n.Await(t, "HTTPRoute noisy/watched", scenario.RouteReason("Accepted"), "Accepted")
	n.Run(t, "delete", "httproutes", "--all", "--namespace=noisy")
	n.AwaitFiles(t, func(files scenario.Files) error { return files.Lack("", "listed.example.net", "watched.example.net") })
}

func (n *neighbours) forgedMark(t *testing.T) {
	mark := strings.NewReplacer("name: marked}", "name: marked, annotations: {fleetgate.dev/undecodable: mine}}")
	n.Apply(t, mark.Replace(scenario.Route("marked", "marked.example.com", "name: cart")),
		mark.Replace(scenario.Ingress("marked", "fleetgate", "marked.example.com", "cart")))
	const annotation = " {.metadata.annotations}"
	n.Await(t, "HTTPRoute shop/marked", scenario.RouteReason("Accepted")+annotation, `Accepted {"fleetgate.dev/undecodable":"mine"}`)
	n.Await(t, "Ingress shop/marked", scenario.IngressAddresses+annotation, scenario.IngressAddress+` {"fleetgate.dev/undecodable":"mine"}`)
}

func (n *neighbours) forbiddenReferences(t *testing.T) {
	n.Link.Reject(http.StatusForbidden, func(r *http.Request) bool { return reads("/secrets/hidden")(r) || reads("/configmaps/hidden")(r) })
	certificate := scenario.NewCertificate(t)
	n.Apply(t, strings.Replace(certificate.Secret(), "namespace: infra, name: tls", "namespace: noisy, name: hidden", 1),
		fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: noisy, name: hidden}, data: {ca.crt: %q}}`, certificate.Chain()),
		noisyGateways("secure", 1, "port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: hidden}]}"),
		scenario.Backend("noisy", "web", "10.5.0.1"),
		strings.Replace(scenario.Route("web", "web.example.net", "name: web"), "namespace: shop", "namespace: noisy", 1),
		`{apiVersion: gateway.networking.k8s.io/v1, kind: BackendTLSPolicy, metadata: {namespace: noisy, name: web}, spec: {
  targetRefs: [{group: "", kind: Service, name: web}], validation: {hostname: web.noisy.svc.cluster.local, caCertificateRefs: [{group: "", kind: ConfigMap, name: hidden}]}}}`)
	n.awaitText(t, "Gateway noisy/secure-0", "{.status}", "noisy/hidden", "cannot be fetched")
	n.awaitText(t, "BackendTLSPolicy noisy/web", "{.status}", "noisy/hidden", "cannot be fetched")
	n.expectUnharmed(t)
	n.awaitOutdated(t, "")

	n.Link.Heal()
	n.AwaitPublished(t, "gateway/noisy/secure-0", certificate.Chain())
	n.AwaitPublished(t, scenario.Edge, certificate.Chain())

	t.Log("a restart takes no certificate away")
	expect.Must(t, n.server.Stop())
	n.Link.Reject(http.StatusForbidden, reads("/secrets/hidden"))
	n.Apply(t, noisyGateways("secure", 2, "port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: hidden}]}"))
	n.server = n.serve()
	n.AwaitPublished(t, "gateway/noisy/secure-1", certificate.Chain())
	n.AwaitPublished(t, "gateway/noisy/secure-0", certificate.Chain())
	n.Run(t, "delete", "gateways,httproutes,backendtlspolicies", "--all", "--namespace=noisy")
	n.AwaitUnpublished(t, "gateway/noisy/secure-0")
}

func (n *neighbours) hangingWrites(t *testing.T) {
	var began, ended atomic.Int32
	release := make(chan struct{})
	n.Link.Intercept(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if writesNoisySecrets(r) {
				began.Add(1)
				select {
				case <-release:
				case <-r.Context().Done():
				}
				ended.Add(1)
			}
			next.ServeHTTP(w, r)
		})
	})
	n.Apply(t, noisyGateways("stuck", 7, plainListener))
	fleet.Eventually(t, func() error { return expect.That(began.Load() > 0, "no write hangs") })
	n.expectUnharmed(t)
	n.Apply(t, scenario.Route("later", "later.example.com", "name: cart"))
	n.Await(t, "HTTPRoute shop/later", scenario.RouteReason("Accepted"), "Accepted")
	if ended.Load() > 0 {
		t.Error("the other namespace waited for a write that hung")
	}
	close(release)
	n.Await(t, "Gateway noisy/stuck-6", isProgrammed, "True")
	n.Run(t, "delete", "gateways", "--all", "--namespace=noisy")
}

func (n *neighbours) failingLeaseUpdate(t *testing.T) {
	n.Link.Reject(http.StatusForbidden, writesNoisySecrets)
	n.Apply(t, noisyGateways("refused", 1, plainListener))
	n.awaitText(t, "Lease fleetgate-system/fleetgate", "{.metadata.annotations}", "gateway/noisy/refused-0")

	// A renewal keeps the annotation, so an update without it is the one that clears it.
	var failed atomic.Bool
	n.Link.Reject(http.StatusGatewayTimeout, func(r *http.Request) bool {
		if r.Method != http.MethodPut || !strings.Contains(r.URL.Path, "/leases/") {
			return false
		}
		body, _ := io.ReadAll(r.Body) // A request that broke off fails in the server too.
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		return !strings.Contains(string(body), "gateway/noisy/") && failed.CompareAndSwap(false, true)
	})
	n.awaitOutdated(t, "")
	if !failed.Load() {
		t.Error("no update failed")
	}
	n.Run(t, "delete", "gateways", "--all", "--namespace=noisy")
}

func (n *neighbours) fullQuota(t *testing.T) {
	const count = 101
	n.Link.Reject(http.StatusForbidden, func(r *http.Request) bool { return r.Method == http.MethodPost && writesNoisySecrets(r) })
	n.Apply(t, noisyGateways("over", count, plainListener))
	fleet.Eventually(t, func() error {
		list, err := n.Field(t, "Lease fleetgate-system/fleetgate", `{.metadata.annotations.fleetgate\.dev/outdated-v1}`)
		exact := strings.Count(list, "gateway/noisy/over-") == count && strings.Count(list, ",") == count-1
		return errors.Join(err, expect.That(exact, "the outdated bundles are %.300q", list))
	})
	n.expectUnharmed(t)
	n.Run(t, "delete", "--raw", "/apis/gateway.networking.k8s.io/v1/namespaces/noisy/gateways")
	n.awaitOutdated(t, "")
}

const udpRoute = `{apiVersion: gateway.networking.k8s.io/v1, kind: UDPRoute, metadata: {namespace: noisy, name: dns, finalizers: [example.com/hold]},
  spec: {parentRefs: [{name: udp-0}], rules: [{backendRefs: [{name: dns, port: 53}]}]}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: noisy, name: dns}, spec: {ports: [{name: dns, port: 53, protocol: UDP}]}}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: noisy, name: dns, labels: {kubernetes.io/service-name: dns}},
  addressType: IPv4, ports: [{name: dns, port: 53, protocol: UDP}], endpoints: [{addresses: [10.5.0.53]}]}`

// forbiddenKind restarts serve, so that the UDPRoutes are unknown. The Gateway that has one must keep it.
func (n *neighbours) forbiddenKind(t *testing.T) {
	n.Apply(t, noisyGateways("udp", 1, "port: 53, protocol: UDP"), udpRoute)
	n.AwaitPublished(t, "gateway/noisy/udp-0", "10.5.0.53")
	stored := n.BundleSecrets(t, "noisy", "udp-0")[0].ResourceVersion
	expect.Must(t, n.server.Stop())

	n.Link.Reject(http.StatusForbidden, reads("/udproutes"))
	n.server = n.serve()
	n.expectUnharmed(t)
	n.awaitOutdated(t, "gateway/noisy/udp-0")
	n.Link.Heal()
	n.awaitOutdated(t, "")
	if now := n.BundleSecrets(t, "noisy", "udp-0")[0].ResourceVersion; now != stored {
		t.Error("the bundle was rewritten while its routes were unknown")
	}
}

func (n *neighbours) terminatingCRD(t *testing.T) {
	n.Apply(t, udpRoute)
	n.Run(t, "delete", "crd", "udproutes.gateway.networking.k8s.io", "--wait=false")
	fleet.Eventually(t, func() error {
		return expect.That(strings.Contains(n.server.Output(), "is being deleted"), "serve has not noticed")
	})
	n.expectUnharmed(t)
}
