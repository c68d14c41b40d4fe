package reconciler

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// maxAddresses is what a Gateway's status holds.
const maxAddresses = 16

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
	case service != nil && service.Spec.Type == corev1.ServiceTypeNodePort:
		return nil, table.Problemf(gatewayv1.GatewayReasonAddressNotAssigned, "No ready node has an address for the proxy's NodePort Service")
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
		addresses = append(addresses, s.nodePortAddress(t, service))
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
