package local

import (
	"cmp"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

// portsAskedFor returns the ports of each Service that routes and Ingresses refer to.
func portsAskedFor(objects []kinds.Object) map[types.NamespacedName][]intstr.IntOrString {
	asked := map[types.NamespacedName][]intstr.IntOrString{}
	add := func(namespace, name string, port intstr.IntOrString) {
		if key := (types.NamespacedName{Namespace: namespace, Name: name}); !slices.Contains(asked[key], port) {
			asked[key] = append(asked[key], port)
		}
	}
	for _, object := range objects {
		for _, ref := range backendRefs(object) {
			add(cmp.Or(string(ptr.Deref(ref.Namespace, "")), object.GetNamespace()), string(ref.Name), intstr.FromInt32(ptr.Deref(ref.Port, 0)))
		}
		for _, backend := range ingressBackends(object) {
			if service := backend.Service; service != nil {
				add(object.GetNamespace(), service.Name, intstr.IntOrString{IntVal: service.Port.Number, StrVal: service.Port.Name})
			}
		}
	}
	return asked
}

type references []gatewayv1.BackendObjectReference

func backendRefs(object kinds.Object) (refs references) {
	switch route := object.(type) {
	case *gatewayv1.HTTPRoute:
		for _, rule := range route.Spec.Rules {
			filters := rule.Filters
			for _, backend := range rule.BackendRefs {
				refs, filters = append(refs, backend.BackendObjectReference), slices.Concat(filters, backend.Filters)
			}
			for _, filter := range filters {
				refs = refs.withMirror(filter.RequestMirror)
			}
		}
	case *gatewayv1.GRPCRoute:
		for _, rule := range route.Spec.Rules {
			filters := rule.Filters
			for _, backend := range rule.BackendRefs {
				refs, filters = append(refs, backend.BackendObjectReference), slices.Concat(filters, backend.Filters)
			}
			for _, filter := range filters {
				refs = refs.withMirror(filter.RequestMirror)
			}
		}
	case *gatewayv1.TLSRoute:
		refs = streamRefs(route.Spec.Rules)
	case *gatewayv1.TCPRoute:
		refs = streamRefs(route.Spec.Rules)
	case *gatewayv1.UDPRoute:
		refs = streamRefs(route.Spec.Rules)
	}
	return refs
}

func (r references) withMirror(mirror *gatewayv1.HTTPRequestMirrorFilter) references {
	if mirror == nil {
		return r
	}
	return append(r, mirror.BackendRef)
}

func streamRefs[Rule gatewayv1.TLSRouteRule | gatewayv1.TCPRouteRule | gatewayv1.UDPRouteRule](rules []Rule) (refs references) {
	for _, rule := range rules {
		for _, backend := range gatewayv1.TCPRouteRule(rule).BackendRefs {
			refs = append(refs, backend.BackendObjectReference)
		}
	}
	return refs
}

func ingressBackends(object kinds.Object) []networkingv1.IngressBackend {
	ingress, isIngress := object.(*networkingv1.Ingress)
	if !isIngress {
		return nil
	}
	backends := []networkingv1.IngressBackend{ptr.Deref(ingress.Spec.DefaultBackend, networkingv1.IngressBackend{})}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			backends = append(backends, path.Backend)
		}
	}
	return backends
}
