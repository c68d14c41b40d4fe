package reconciler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/contract/naming"
	"fleetgate.dev/fleetgate/pkg/internal/contract/report"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

// readiness is what a Gateway's Programmed condition is made of.
type readiness struct {
	notReachable, notRunning *table.Problem
	running                  string
}

func (s *state) indexFault(t *task, key faultKey, message string) {
	s.proxyFaults.Add(t, key.proxy, message)
}

func (s *state) exposeProxy(t *task, name bundle.Proxy, p *proxy) {
	resolver := s.cluster.For(t)
	ready := readiness{running: "The bundle is published"}
	var service *corev1.Service
	if p.management.managed {
		key := resolve.Key{Namespace: p.Home, Name: naming.Proxy(name)}
		if found := resolver.Service(key); found != nil && found.Labels[v1alpha1.ProxyLabel] == key.Name {
			service = found
		}
		if name.Kind == bundle.Gateway {
			ready.running, ready.notRunning = confirmations(resolver, p, key)
		}
	}
	addresses, notReachable := s.addressesOf(t, p, service)
	ready.notReachable = notReachable

	// A fault is the cause of whatever else is missing, so it alone is told.
	if faults := s.proxyFaults.Members(t, name); len(faults) > 0 {
		slices.Sort(faults)
		ready = readiness{notRunning: table.Problemf(gatewayv1.GatewayReasonNoResources, "%s", strings.Join(faults, ". "))}
	}
	s.addresses.Put(t, name, addresses)
	s.readiness.Put(t, name, ready)
}

// confirmations counts only the reports of pods behind the proxy's Service: a killed pod leaves its report behind.
func confirmations(resolver resolve.Resolver, p *proxy, service resolve.Key) (string, *table.Problem) {
	var reports map[string]string
	if configMap := resolver.ConfigMap(resolve.Key{Namespace: p.Home, Name: naming.Report(p.Proxy.Proxy)}); configMap != nil {
		reports = configMap.Data
	}
	pods := podReadiness(resolver, service)
	confirmed, sound, rejection := 0, 0, ""
	for _, pod := range slices.Sorted(maps.Keys(pods)) {
		told, err := report.Parse(reports[pod])
		if err != nil {
			continue
		}
		if told.Error != "" && rejection == "" {
			rejection = fmt.Sprintf("; pod %s: %s", pod, told.Error)
		}
		if pods[pod] && told.Confirmed && told.Generation == p.generation {
			if confirmed++; told.Error == "" {
				sound++
			}
		}
	}

	message := fmt.Sprintf("%d of %d pods have confirmed generation %d%s", confirmed, len(pods), p.generation, rejection)
	switch {
	case sound > 0:
		return message, nil
	case rejection != "":
		return "", table.Problemf(gatewayv1.GatewayReasonInvalid, "%s", message)
	default:
		return "", table.Problemf(gatewayv1.GatewayReasonPending, "%s", message)
	}
}

func podReadiness(resolver resolve.Resolver, service resolve.Key) map[string]bool {
	pods := map[string]bool{}
	for _, slice := range resolver.EndpointSlices(service) {
		for _, endpoint := range slice.Endpoints {
			if pod := endpoint.TargetRef; pod != nil {
				pods[pod.Name] = pods[pod.Name] || resolve.IsReady(endpoint.Conditions)
			}
		}
	}
	return pods
}
