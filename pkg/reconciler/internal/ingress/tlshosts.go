package ingress

import (
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// tlsHosts indexes the hosts of spec.tls.
type tlsHosts struct {
	// all is set if an entry lists no host.
	all bool
	// parents holds each host without its first label, and domains also without further ones.
	hosts, parents, domains sets.Set[string]
}

func readTLSHosts(ingress *networkingv1.Ingress) tlsHosts {
	read := tlsHosts{hosts: sets.New[string](), parents: sets.New[string](), domains: sets.New[string]()}
	for _, tls := range ingress.Spec.TLS {
		read.all = read.all || len(tls.Hosts) == 0
		for _, host := range tls.Hosts {
			read.hosts.Insert(host)
			read.parents.Insert(hostname.Parent(host))
			for domain := hostname.Parent(host); domain != ""; domain = hostname.Parent(domain) {
				read.domains.Insert(domain)
			}
		}
	}
	return read
}

// overlap reports whether spec.tls has any host of a scope that has a hostname.
func (h tlsHosts) overlap(scope table.Scope) bool {
	switch parent := hostname.Parent(scope.Hostname); {
	case h.all:
		return true
	case hostname.IsExact(scope.Hostname):
		return h.hosts.HasAny(scope.Hostname, "*."+parent)
	case scope.OneLabel:
		return h.parents.Has(parent)
	default:
		return h.domains.Has(parent)
	}
}
