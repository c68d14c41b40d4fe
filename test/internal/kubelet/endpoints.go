package kubelet

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
)

type servicePort struct{ namespace, service, portName string }

// dialer picks an endpoint for each connection.
func (k *Kubelet) dialer(network string, target servicePort) func() (net.Conn, error) {
	return func() (net.Conn, error) {
		endpoints := k.endpoints(target)
		if len(endpoints) == 0 {
			return nil, errors.New("no endpoint")
		}
		return k.DialContext(k.ctx, network, endpoints[rand.IntN(len(endpoints))].String())
	}
}

// endpoints returns the ready ones or, like kube-proxy, if there is none, those that still serve while they terminate.
func (k *Kubelet) endpoints(target servicePort) []netip.AddrPort {
	var ready, serving []netip.AddrPort
	slices, _ := k.slices.EndpointSlices(target.namespace).List(labels.SelectorFromSet(labels.Set{discoveryv1.LabelServiceName: target.service}))
	for _, slice := range slices {
		for _, port := range slice.Ports {
			if valueOf(port.Name) != target.portName || slice.AddressType != discoveryv1.AddressTypeIPv4 {
				continue
			}
			for _, endpoint := range slice.Endpoints {
				ip, _ := netip.ParseAddr(endpoint.Addresses[0])
				address := netip.AddrPortFrom(ip, uint16(valueOf(port.Port)))
				if conditions := endpoint.Conditions; conditions.Ready == nil || *conditions.Ready {
					ready = append(ready, address)
				} else if valueOf(conditions.Serving) {
					serving = append(serving, address)
				}
			}
		}
	}
	if len(ready) == 0 {
		return serving
	}
	return ready
}
