package differential

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

// The values are few, and near misses of each other, so that rules compete for most requests.
var (
	exactHosts    = []string{"a.example.com", "b.example.com", "x.a.example.com", "example.com"}
	wildcardHosts = []string{"*.example.com", "*.a.example.com", "*.com"}
	requestHosts  = append([]string{"A.Example.com", "y.x.a.example.com", "c.example.com", "aexample.com", "example.org"}, exactHosts...)
	rulePaths     = []string{"/", "/a", "/a/", "/a/b", "/ab", "/a.b", "/A", "/a+$"}
	requestPaths  = append([]string{"/a/b/", "/a/b/c", "/a/bc", "/axb", "/x/a", "/a/12", "/a+$/b"}, rulePaths...)
	grpcServices  = []string{"pkg.A", "pkg.AB", "pkgxA"}
	grpcMethods   = []string{"Get", "GetAll"}
)

// generator draws only what its mode serves exactly. What is refused or approximated has tests of its own.
type generator struct {
	*rapid.T
	// builtin adds what only the built-in engine serves.
	frontDoor, builtin bool
}

func pick[T any](g generator, values ...T) T { return rapid.SampledFrom(values).Draw(g.T, "") }

// sometimes returns nil more often than not.
func sometimes[T any](g generator, values ...T) *T {
	if pick(g, false, false, true) {
		return new(pick(g, values...))
	}
	return nil
}

func several[T any](g generator, least, most int, draw func(generator) T) []T {
	one := rapid.Custom(func(t *rapid.T) T { return draw(generator{t, g.frontDoor, g.builtin}) })
	return rapid.SliceOfN(one, least, most).Draw(g.T, "")
}

func distinct[T any](values []T, key func(T) string) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(value T) bool {
		defer func() { seen[key(value)] = true }()
		return seen[key(value)]
	})
}

func named[T metav1.Object](objects []T) []T {
	return distinct(objects, func(object T) string { return object.GetNamespace() + "/" + object.GetName() })
}

func typeOf(kind *kinds.Kind) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: kind.Group + "/v1", Kind: kind.Name}
}

func (g generator) world() world {
	if pick(g, false, false, false, false, true) {
		return world{Ingresses: named(several(g, 1, 4, generator.ingress))}
	}
	return world{
		Gateway:           g.gateway(),
		HTTPRoutes:        named(several(g, 1, 6, generator.httpRoute)),
		GRPCRoutes:        named(several(g, 0, 3, generator.grpcRoute)),
		Ingresses:         named(several(g, 0, 2, generator.ingress)),
		GrantingNamespace: pick(g, "", namespaces[0], namespaces[1]),
	}
}

func (g generator) metadata() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace:         pick(g, namespaces...),
		Name:              pick(g, "r", "r-1", "r.1", "r1", "s"),
		CreationTimestamp: metav1.Unix(pick[int64](g, 999_999_999, 1_000_000_000), 0),
		Generation:        1,
	}
}

func (g generator) hostname() gatewayv1.Hostname {
	if g.frontDoor && pick(g, false, true) {
		return gatewayv1.Hostname(pick(g, wildcardHosts...))
	}
	return gatewayv1.Hostname(pick(g, exactHosts...))
}

func (g generator) gateway() *gatewayv1.Gateway {
	listeners := distinct(several(g, 1, 5, generator.listener), func(l gatewayv1.Listener) string { return fmt.Sprint(l.Port, hostOf(l)) })
	for i := range listeners {
		listeners[i].Name = gatewayv1.SectionName(fmt.Sprint("l", i))
	}
	return &gatewayv1.Gateway{
		TypeMeta:   typeOf(kinds.Gateway),
		ObjectMeta: metav1.ObjectMeta{Namespace: gatewayNamespace, Name: "web", Generation: 1},
		Spec:       gatewayv1.GatewaySpec{GatewayClassName: "web", Listeners: listeners},
	}
}

func allowedRoutes(from gatewayv1.FromNamespaces) *gatewayv1.AllowedRoutes {
	return &gatewayv1.AllowedRoutes{Namespaces: &gatewayv1.RouteNamespaces{From: &from}}
}

func (g generator) listener() gatewayv1.Listener {
	listener := gatewayv1.Listener{
		Port:          pick[int32](g, 80, 80, 8080, 443, grpcPort),
		Protocol:      gatewayv1.HTTPProtocolType,
		Hostname:      sometimes(g, g.hostname()),
		AllowedRoutes: allowedRoutes(pick[gatewayv1.FromNamespaces](g, "All", "All", "All", "Same", "Selector")),
	}
	if allowed := listener.AllowedRoutes.Namespaces; *allowed.From == gatewayv1.NamespacesFromSelector {
		allowed.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"team": pick(g, namespaces...)}}
	}
	kind := gatewayv1.RouteGroupKind{Group: new(gatewayv1.Group(gatewayv1.GroupName)), Kind: "HTTPRoute"}
	switch listener.Port {
	case grpcPort:
		if kind.Kind = "GRPCRoute"; !g.frontDoor {
			listener.Hostname = nil // As for the routes' hostnames.
		}
	case 443:
		secret := gatewayv1.SecretObjectReference{Group: new(gatewayv1.Group("")), Kind: new(gatewayv1.Kind("Secret")), Name: "tls"}
		listener.Protocol = gatewayv1.HTTPSProtocolType
		listener.TLS = &gatewayv1.ListenerTLSConfig{Mode: new(gatewayv1.TLSModeTerminate), CertificateRefs: []gatewayv1.SecretObjectReference{secret}}
	}
	listener.AllowedRoutes.Kinds = []gatewayv1.RouteGroupKind{kind}
	return listener
}

func (g generator) ingress() *networkingv1.Ingress {
	ingress := &networkingv1.Ingress{TypeMeta: typeOf(kinds.Ingress), ObjectMeta: g.metadata()}
	ingress.Spec.IngressClassName = new("web")
	ingress.Spec.DefaultBackend = sometimes(g, g.ingressBackend())
	ingress.Spec.Rules = several(g, 1, 3, func(g generator) (rule networkingv1.IngressRule) {
		rule.Host = pick(g, "", string(g.hostname()), string(g.hostname()))
		rule.HTTP = &networkingv1.HTTPIngressRuleValue{Paths: several(g, 1, 3, func(g generator) networkingv1.HTTPIngressPath {
			pathType := pick(g, networkingv1.PathTypePrefix, networkingv1.PathTypeExact)
			return networkingv1.HTTPIngressPath{Path: pick(g, rulePaths...), PathType: &pathType, Backend: g.ingressBackend()}
		})}
		return rule
	})
	return ingress
}

func (g generator) ingressBackend() networkingv1.IngressBackend {
	return networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: g.service(), Port: networkingv1.ServiceBackendPort{Number: 80}}}
}

func (g generator) service() string {
	return pick(g, slices.Concat(services, []string{missingService, emptyService})...)
}

func (g generator) request(w world) request {
	port := int32(80)
	if w.Gateway != nil {
		port = pick(g, w.Gateway.Spec.Listeners...).Port
	}
	r := request{Method: pick(g, http.MethodGet, http.MethodPost), Header: http.Header{}, URL: &url.URL{
		Scheme:   "http",
		Host:     fmt.Sprint(pick(g, requestHosts...), ":", port),
		Path:     pick(g, requestPaths...),
		RawQuery: strings.Trim(pick(g, "", "q=1", "q=2", "Q=1")+"&"+pick(g, "", "r=1"), "&"),
	}}
	if g.builtin && pick(g, false, true) {
		r.URL.RawQuery = pick(g, "q=%31", "%71=1&r=1", "q=2&q=1", "q=12", "q=")
	}
	switch port {
	case 443:
		r.URL.Scheme = "https"
	case grpcPort:
		r.Method, r.URL.Path, r.URL.RawQuery = http.MethodPost, "/"+pick(g, grpcServices...)+"/"+pick(g, grpcMethods...), ""
	}
	for _, name := range []string{watchedHeader, "X-Other"} {
		if value := pick(g, "", "one", "one", "One"); value != "" {
			r.Header.Set(name, value)
		}
	}
	return r
}
