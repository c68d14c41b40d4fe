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

const gateway = `---
{apiVersion: v1, kind: Namespace, metadata: {name: %s}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: fleetgate}, spec: {controllerName: fleetgate.dev/dwara}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: %[1]s, name: edge}
spec:
  gatewayClassName: fleetgate
  addresses: [{value: 192.0.2.1}]
  listeners: [{name: http, port: 80, protocol: HTTP}]
`

// populate fills a namespace with a Gateway and routes, each with its own hostname, Service and EndpointSlice of two pods.
func populate(ctx context.Context, cluster *fleet.Cluster, namespace string, routes int) error {
	if err := cluster.Apply(ctx, fmt.Sprintf(gateway, namespace)); err != nil {
		return err
	}
	var objects []client.Object
	for i := range routes {
		name := metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("app-", i)}
		service := &corev1.Service{ObjectMeta: name, Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80}}}}
		objects = append(objects, service, slice(name, i), route(namespace, name.Name, name.Name))
	}
	return createAll(ctx, cluster, objects)
}

func createAll(ctx context.Context, cluster *fleet.Cluster, objects []client.Object) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for _, object := range objects {
		group.Go(func() error { return cluster.Client.Create(ctx, object) })
	}
	return group.Wait()
}

// slice has two pods. Nothing dials their addresses.
func slice(name metav1.ObjectMeta, i int) *discoveryv1.EndpointSlice {
	name.Labels = map[string]string{discoveryv1.LabelServiceName: name.Name}
	pod := func(n int) discoveryv1.Endpoint {
		return discoveryv1.Endpoint{Addresses: []string{fmt.Sprintf("10.%d.%d.%d", n, i/256%256, i%256)}}
	}
	return &discoveryv1.EndpointSlice{
		ObjectMeta: name, AddressType: discoveryv1.AddressTypeIPv4, Endpoints: []discoveryv1.Endpoint{pod(100), pod(101)},
		Ports: []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(8080))}},
	}
}

func route(namespace, name, service string) *gatewayv1.HTTPRoute {
	route := &gatewayv1.HTTPRoute{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	route.Spec.ParentRefs = []gatewayv1.ParentReference{{Name: "edge"}}
	route.Spec.Hostnames = []gatewayv1.Hostname{gatewayv1.Hostname(name + ".example.com")}
	backend := gatewayv1.BackendObjectReference{Name: gatewayv1.ObjectName(service), Port: new(gatewayv1.PortNumber(80))}
	route.Spec.Rules = []gatewayv1.HTTPRouteRule{{BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{BackendObjectReference: backend}}}}}
	return route
}
