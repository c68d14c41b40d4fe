package reconciler

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
)

// maxAddresses is what a Gateway's status holds.
const maxAddresses = 16

type nodeAddress struct{ age, address string }

func (s *state) indexNode(t *task, _ resolve.Key, node *corev1.Node) {
	ready := slices.ContainsFunc(node.Status.Conditions, func(condition corev1.NodeCondition) bool {
		return condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue
	})
	external := slices.IndexFunc(node.Status.Addresses, func(address corev1.NodeAddress) bool {
		return address.Type == corev1.NodeExternalIP || address.Type == corev1.NodeExternalDNS
	})
	if ready && external >= 0 && node.DeletionTimestamp == nil {
		s.nodeAddresses.Add(t, only{}, nodeAddress{age: table.Age(node), address: node.Status.Addresses[external].Address})
	}
}

// addressesOf returns where clients reach a proxy, and why they cannot. The Service is nil unless fleetgate made one.
func (s *state) addressesOf(t *task, p *proxy, service *corev1.Service) ([]gatewayv1.GatewayStatusAddress, *table.Problem) {
	candidates := p.requested
	if len(candidates) == 0 && service != nil {
		for _, address := range s.serviceAddresses(t, service) {
			candidates = append(candidates, statusAddress(address))
		}
	}
	var usable []gatewayv1.GatewayStatusAddress
	var problem *table.Problem
	for _, address := range candidates {
		if !isUsable(address) {
			problem = table.Problemf(gatewayv1.GatewayReasonAddressNotUsable, "no client can reach the address %q", address.Value)
		} else if len(usable) < maxAddresses {
			usable = append(usable, address)
		}
	}
	switch {
	case len(usable) > 0 || problem != nil:
		return usable, problem
	case p.management.managed:
		return nil, table.Problemf(gatewayv1.GatewayReasonAddressNotAssigned, "The proxy's Service has no address yet")
	default:
		return nil, table.Problemf(gatewayv1.GatewayReasonAddressNotAssigned, "No address; set spec.addresses, or use the class of a GatewayConfig")
	}
}

func (s *state) serviceAddresses(t *task, service *corev1.Service) (addresses []string) {
	switch service.Spec.Type {
	case corev1.ServiceTypeLoadBalancer:
		for _, ingress := range service.Status.LoadBalancer.Ingress {
			addresses = append(addresses, cmp.Or(ingress.IP, ingress.Hostname))
		}
	case corev1.ServiceTypeNodePort:
		// The oldest node, so that a new one does not move the address.
		if nodes := s.nodeAddresses.Members(t, only{}); len(nodes) > 0 {
			addresses = append(addresses, slices.MinFunc(nodes, func(a, b nodeAddress) int { return strings.Compare(a.age, b.age) }).address)
		}
	default:
		addresses = append(addresses, service.Spec.ClusterIP)
	}
	return slices.DeleteFunc(addresses, func(address string) bool { return address == "" })
}

func statusAddress(text string) gatewayv1.GatewayStatusAddress {
	if _, err := netip.ParseAddr(text); err == nil {
		return gatewayv1.GatewayStatusAddress{Type: ptr.To(gatewayv1.IPAddressType), Value: text}
	}
	return gatewayv1.GatewayStatusAddress{Type: ptr.To(gatewayv1.HostnameAddressType), Value: text}
}

func isUsable(address gatewayv1.GatewayStatusAddress) bool {
	if *address.Type == gatewayv1.HostnameAddressType {
		return len(validation.IsDNS1123Subdomain(address.Value)) == 0
	}
	ip, err := netip.ParseAddr(address.Value)
	return err == nil && !ip.IsUnspecified() && !ip.IsMulticast() && ip.Zone() == ""
}
