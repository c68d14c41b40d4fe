package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

const (
	namespaces       = 50
	gatewayNamespace = "infra"
	gateway          = `
{apiVersion: v1, kind: Namespace, metadata: {name: infra}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: fleetgate}, spec: {controllerName: fleetgate.dev/dwara}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
spec:
  gatewayClassName: fleetgate
  addresses: [{value: 192.0.2.1}]
  listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
`
)

// populate creates the Gateway, the routes with their backends, and the backends of the routes to be added.
func populate(ctx context.Context, cluster *fleet.Cluster, s settings) error {
	if err := cluster.Apply(ctx, gateway); err != nil {
		return err
	}
	for i := range namespaces {
		if err := cluster.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name(i).Namespace}}); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i := range s.routes + s.added {
		objects := []client.Object{service(i), slice(i, 0)}
		if i < s.routes {
			objects = append(objects, route(i))
		}
		for _, object := range objects {
			group.Go(func() error { return cluster.Client.Create(ctx, object) })
		}
	}
	return group.Wait()
}

func name(i int) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: fmt.Sprint("team-", i%namespaces), Name: fmt.Sprint("app-", i)}
}

func service(i int) *corev1.Service {
	return &corev1.Service{ObjectMeta: name(i), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80}}}}
}

// slice returns two pods, of which each revision replaces one. Nothing dials their addresses.
func slice(i, revision int) *discoveryv1.EndpointSlice {
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta:  name(i),
		AddressType: discoveryv1.AddressTypeIPv4,
		Ports:       []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(8080))}},
	}
	slice.Labels = map[string]string{discoveryv1.LabelServiceName: slice.Name}
	for _, pod := range []int{100, 101 + revision%150} {
		slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{fmt.Sprintf("10.%d.%d.%d", pod, i/256%256, i%256)}})
	}
	return slice
}

func route(i int) *gatewayv1.HTTPRoute {
	route := &gatewayv1.HTTPRoute{ObjectMeta: name(i)}
	route.Spec.ParentRefs = []gatewayv1.ParentReference{{Namespace: new(gatewayv1.Namespace(gatewayNamespace)), Name: "edge"}}
	route.Spec.Hostnames = []gatewayv1.Hostname{gatewayv1.Hostname(route.Name + ".example.com")}
	backend := gatewayv1.BackendObjectReference{Name: gatewayv1.ObjectName(route.Name), Port: new(gatewayv1.PortNumber(80))}
	route.Spec.Rules = []gatewayv1.HTTPRouteRule{{BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{BackendObjectReference: backend}}}}}
	return route
}
