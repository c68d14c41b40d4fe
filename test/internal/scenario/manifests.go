// Package scenario writes routing objects for tests of serve, and checks what serve made of them.
// The addresses in these objects are data: nothing dials them.
package scenario

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"testing"
	"time"

	"fleetgate.dev/fleetgate/test/internal/expect"
)

// The names and addresses in Base.
const (
	Controller     = "fleetgate.dev/dwara"
	GatewayAddress = "192.0.2.10"
	IngressAddress = "192.0.2.20"
	// Edge and Ingresses are the folders of the two proxies.
	Edge      = "gateway/infra/edge"
	Ingresses = "ingressclass/fleetgate"
)

// Base holds the namespaces infra and shop, our classes, and the Gateway infra/edge, whose HTTPS listener needs the
// Secret infra/tls.
const Base = `
{apiVersion: v1, kind: Namespace, metadata: {name: infra}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: fleetgate}
spec: {controllerName: ` + Controller + `}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: fleetgate, annotations: {fleetgate.dev/addresses: ` + IngressAddress + `}}
spec: {controller: ` + Controller + `}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
spec:
  gatewayClassName: fleetgate
  addresses: [{value: ` + GatewayAddress + `}]
  listeners:
  - {name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
  - {name: https, port: 443, protocol: HTTPS, allowedRoutes: {namespaces: {from: All}}, tls: {certificateRefs: [{name: tls}]}}
`

// Join makes one stream of manifests.
func Join(manifests ...string) string { return strings.Join(manifests, "\n---\n") }

// Backend returns a Service with port 80, and its EndpointSlice.
func Backend(namespace, name string, pods ...string) string {
	return Join(fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: %s}, spec: {ports: [{name: http, port: 80}]}}`,
		namespace, name), Endpoints(namespace, name, pods...))
}

// Endpoints returns the EndpointSlice of a Backend.
func Endpoints(namespace, name string, pods ...string) string {
	endpoints := make([]string, len(pods))
	for i, pod := range pods {
		endpoints[i] = "{addresses: [" + pod + "]}"
	}
	return fmt.Sprintf(`
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: %s, name: %s, labels: {kubernetes.io/service-name: %[2]s}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [%s]`, namespace, name, strings.Join(endpoints, ", "))
}

// Route returns an HTTPRoute in shop, on infra/edge. The backend is the inside of a backendRef, such as "name: cart".
func Route(name, hostname, backend string) string {
	return fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: shop, name: %s}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [%s]
  rules: [{backendRefs: [{%s, port: 80}]}]`, name, hostname, backend)
}

// BulkyFilters returns a rule's filters, in flow style. They take some 45 KiB, however they are compressed.
func BulkyFilters(random *mathrand.Rand) string {
	var headers []string
	for i := range 16 {
		value := make([]byte, 3000)
		for j := range value {
			value[j] = byte(random.Uint32())
		}
		headers = append(headers, fmt.Sprintf("{name: x-%d, value: %q}", i, base64.RawURLEncoding.EncodeToString(value)))
	}
	return "filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [" + strings.Join(headers, ", ") + "]}}]"
}

// Ingress returns an Ingress in shop.
func Ingress(name, class, hostname, service string) string {
	return fmt.Sprintf(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: shop, name: %s}
spec:
  ingressClassName: %s
  rules:
  - host: %s
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: %s, port: {number: 80}}}}]}`, name, class, hostname, service)
}

// Grant returns a ReferenceGrant that lets the HTTPRoutes of shop use one Service.
func Grant(namespace, service string) string {
	return fmt.Sprintf(`
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {namespace: %s, name: shop}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}]
  to: [{group: "", kind: Service, name: %s}]`, namespace, service)
}

// Certificate is a new, self-signed key pair for *.example.com.
type Certificate struct{ chain, key []byte }

// NewCertificate makes a Certificate.
func NewCertificate(t testing.TB) Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	expect.Must(t, err)
	template := &x509.Certificate{
		DNSNames: []string{"*.example.com"}, NotAfter: time.Now().Add(24 * time.Hour), IsCA: true, BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	expect.Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	expect.Must(t, err)
	return Certificate{
		chain: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		key:   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
	}
}

// Chain returns the certificate as PEM.
func (c Certificate) Chain() string { return string(c.chain) }

// Key returns the private key as PEM.
func (c Certificate) Key() string { return string(c.key) }

// Secret returns the Secret infra/tls.
func (c Certificate) Secret() string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {namespace: infra, name: tls}, type: kubernetes.io/tls, data: {tls.crt: %q, tls.key: %q}}`,
		base64.StdEncoding.EncodeToString(c.chain), base64.StdEncoding.EncodeToString(c.key))
}
