package reconciler

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

func replaceKind[T runtime.Object](r *Reconciler, objects []T) *Reconciler {
	for object := range r.state.objects {
		if _, isKind := object.(T); isKind {
			r.Delete(object)
		}
	}
	for _, object := range objects {
		r.Upsert(object)
	}
	return r
}

// WithGatewayClasses replaces all GatewayClasses, and returns r.
func (r *Reconciler) WithGatewayClasses(classes ...*gatewayv1.GatewayClass) *Reconciler {
	return replaceKind(r, classes)
}

// SetGatewayClasses replaces all GatewayClasses.
func (r *Reconciler) SetGatewayClasses(classes ...*gatewayv1.GatewayClass) { replaceKind(r, classes) }

// WithGateways replaces all Gateways, and returns r.
func (r *Reconciler) WithGateways(gateways ...*gatewayv1.Gateway) *Reconciler {
	return replaceKind(r, gateways)
}

// SetGateways replaces all Gateways.
func (r *Reconciler) SetGateways(gateways ...*gatewayv1.Gateway) { replaceKind(r, gateways) }

// WithHTTPRoutes replaces all HTTPRoutes, and returns r.
func (r *Reconciler) WithHTTPRoutes(routes ...*gatewayv1.HTTPRoute) *Reconciler {
	return replaceKind(r, routes)
}

// SetHTTPRoutes replaces all HTTPRoutes.
func (r *Reconciler) SetHTTPRoutes(routes ...*gatewayv1.HTTPRoute) { replaceKind(r, routes) }

// WithIngresses replaces all Ingresses, and returns r.
func (r *Reconciler) WithIngresses(ingresses ...*networkingv1.Ingress) *Reconciler {
	return replaceKind(r, ingresses)
}

// SetIngresses replaces all Ingresses.
func (r *Reconciler) SetIngresses(ingresses ...*networkingv1.Ingress) { replaceKind(r, ingresses) }

// WithIngressClasses replaces all IngressClasses, and returns r.
func (r *Reconciler) WithIngressClasses(classes ...*networkingv1.IngressClass) *Reconciler {
	return replaceKind(r, classes)
}

// SetIngressClasses replaces all IngressClasses.
func (r *Reconciler) SetIngressClasses(classes ...*networkingv1.IngressClass) {
	replaceKind(r, classes)
}

// WithServices replaces all Services, and returns r.
func (r *Reconciler) WithServices(services ...*corev1.Service) *Reconciler {
	return replaceKind(r, services)
}

// SetServices replaces all Services.
func (r *Reconciler) SetServices(services ...*corev1.Service) { replaceKind(r, services) }

// WithEndpointSlices replaces all EndpointSlices, and returns r.
func (r *Reconciler) WithEndpointSlices(slices ...*discoveryv1.EndpointSlice) *Reconciler {
	return replaceKind(r, slices)
}

// SetEndpointSlices replaces all EndpointSlices.
func (r *Reconciler) SetEndpointSlices(slices ...*discoveryv1.EndpointSlice) { replaceKind(r, slices) }
