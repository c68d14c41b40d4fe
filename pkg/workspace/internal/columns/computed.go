package columns

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metatable "k8s.io/apimachinery/pkg/api/meta/table"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

const none = "<none>"

// computed holds the tables of the built-in resources whose cells take more than a JSONPath.
var computed = map[string]*Table{
	"services":                        typed(serviceCells, "Name,Type,Cluster-IP,External-IP,Port(s),Age", "Selector"),
	"ingresses.networking.k8s.io":     typed(ingressCells, "Name,Class,Hosts,Address,Ports,Age"),
	"endpointslices.discovery.k8s.io": typed(endpointSliceCells, "Name,AddressType,Ports,Endpoints,Age"),
	"configmaps":                      typed(configMapCells, "Name,Data,Age"),
	"secrets":                         typed(secretCells, "Name,Type,Data,Age"),
	"events":                          typed(coreEventCells, "Last Seen,Type,Reason,Object,Message", "Name"),
	"events.events.k8s.io":            typed(eventCells, "Last Seen,Type,Reason,Object,Message", "Name"),
}

func typed[T any](cells func(*T) []any, names string, wide ...string) *Table {
	var columns []metav1.TableColumnDefinition
	for priority, group := range [][]string{strings.Split(names, ","), wide} {
		for _, name := range group {
			column := metav1.TableColumnDefinition{Name: name, Type: "string", Priority: int32(priority)}
			if name == "Name" {
				column.Format = "name"
			}
			columns = append(columns, column)
		}
	}
	return newTable(columns, func(object kinds.Object) ([]any, error) {
		if value, ok := any(object).(*T); ok {
			return cells(value), nil
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		if err != nil {
			return nil, err
		}
		value := new(T)
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(content, value)
		return cells(value), err
	})
}

func serviceCells(service *corev1.Service) []any {
	external := join(service.Status.LoadBalancer.Ingress, func(i corev1.LoadBalancerIngress) string { return cmp.Or(i.IP, i.Hostname) })
	ports := join(service.Spec.Ports, func(p corev1.ServicePort) string { return fmt.Sprintf("%d/%s", p.Port, p.Protocol) })
	return []any{
		service.Name, service.Spec.Type, cmp.Or(service.Spec.ClusterIP, none),
		cmp.Or(external, strings.Join(service.Spec.ExternalIPs, ","), service.Spec.ExternalName, none),
		cmp.Or(ports, none), since(service.CreationTimestamp), labels.FormatLabels(service.Spec.Selector),
	}
}

func ingressCells(ingress *networkingv1.Ingress) []any {
	hosts := join(ingress.Spec.Rules, func(r networkingv1.IngressRule) string { return cmp.Or(r.Host, "*") })
	addresses := join(ingress.Status.LoadBalancer.Ingress, func(i networkingv1.IngressLoadBalancerIngress) string { return cmp.Or(i.IP, i.Hostname) })
	ports := "80"
	if len(ingress.Spec.TLS) > 0 {
		ports = "80, 443"
	}
	return []any{ingress.Name, ptr.Deref(ingress.Spec.IngressClassName, none), cmp.Or(hosts, "*"), addresses, ports, since(ingress.CreationTimestamp)}
}

func endpointSliceCells(slice *discoveryv1.EndpointSlice) []any {
	const shown = 3
	ports := join(slice.Ports, func(p discoveryv1.EndpointPort) string { return fmt.Sprint(ptr.Deref(p.Port, 0)) })
	endpoints := join(slice.Endpoints[:min(shown, len(slice.Endpoints))], func(e discoveryv1.Endpoint) string { return strings.Join(e.Addresses, ",") })
	if more := len(slice.Endpoints) - shown; more > 0 {
		endpoints += fmt.Sprintf(" + %d more", more)
	}
	return []any{slice.Name, slice.AddressType, cmp.Or(ports, none), cmp.Or(endpoints, none), since(slice.CreationTimestamp)}
}

func configMapCells(configMap *corev1.ConfigMap) []any {
	return []any{configMap.Name, fmt.Sprint(len(configMap.Data) + len(configMap.BinaryData)), since(configMap.CreationTimestamp)}
}

func secretCells(secret *corev1.Secret) []any {
	return []any{secret.Name, secret.Type, fmt.Sprint(len(secret.Data)), since(secret.CreationTimestamp)}
}

func coreEventCells(event *corev1.Event) []any {
	seen := cmp.Or(event.LastTimestamp, event.CreationTimestamp)
	if event.Series != nil {
		seen = metav1.Time(event.Series.LastObservedTime)
	}
	return []any{since(seen), event.Type, event.Reason, reference(event.InvolvedObject), event.Message, event.Name}
}

func eventCells(event *eventsv1.Event) []any {
	seen := cmp.Or(event.DeprecatedLastTimestamp, event.CreationTimestamp)
	if event.Series != nil {
		seen = metav1.Time(event.Series.LastObservedTime)
	}
	return []any{since(seen), event.Type, event.Reason, reference(event.Regarding), event.Note, event.Name}
}

func reference(to corev1.ObjectReference) string { return strings.ToLower(to.Kind) + "/" + to.Name }

func since(moment metav1.Time) string { return metatable.ConvertToHumanReadableDateType(moment) }

func join[T any](items []T, describe func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = describe(item)
	}
	return strings.Join(parts, ",")
}
