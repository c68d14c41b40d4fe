package render

import (
	"cmp"
	"slices"

	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

func (r *renderer) makePlan() {
	r.plan, r.open = &doorplan.Plan{KeyPairs: map[string]*record.Certificate{}}, map[string]*doorplan.Listener{}
	for _, claim := range r.proxy.Claims {
		r.plan.Owners.Add(claim.Hostname, claim.Tenant)
	}
	for _, item := range r.proxy.Items {
		if item.Protocol == record.TCP || item.Protocol == record.UDP {
			continue
		}
		port := r.plan.Port(item.Port)
		if port == nil {
			port = &doorplan.Port{Number: item.Port, TLS: item.Protocol != record.HTTP}
			r.plan.Ports = append(r.plan.Ports, port)
		}
		listener := r.planListener(item)
		if port.Listeners.Add(item.Hostname, listener); !item.Closed {
			r.open[item.Name] = listener
		}
	}
	slices.SortFunc(r.plan.Ports, func(a, b *doorplan.Port) int { return cmp.Compare(a.Number, b.Number) })
}

func (r *renderer) planListener(item record.Listener) *doorplan.Listener {
	listener := &doorplan.Listener{Listener: item, Tag: doorplan.ListenerTag(item), ClientCAs: r.authorities(item.ClientAuthorities)}
	for _, key := range item.KeyPairs {
		r.plan.KeyPairs[key] = r.record(key).Certificate
	}
	if item.Protocol == record.HTTPS && len(item.KeyPairs) == 0 {
		for _, route := range r.routes {
			for _, offered := range route.KeyPairs {
				r.plan.KeyPairs[offered.KeyPair] = r.record(offered.KeyPair).Certificate
				listener.HostKeyPairs.Add(offered.Hostname, owned(route, offered.KeyPair))
				if offered.Hostname != "" {
					r.certified.Add(offered.Hostname, struct{}{})
				}
			}
		}
	}
	return listener
}

func owned[V any](route *record.Route, value V) doorplan.Owned[V] {
	return doorplan.Owned[V]{Value: value, Tenant: route.Tenant, Exempt: route.Exempt}
}

// hasCertificate reports whether HTTPS on the standard port works for a host.
func (r *renderer) hasCertificate(host string) bool {
	port := r.plan.Port(443)
	if port == nil {
		return false
	}
	listener := port.Listener(host)
	if listener == nil || listener.Protocol != record.HTTPS {
		return false
	}
	_, brought := r.certified.Best(host)
	return len(r.plan.KeyPairsFor(listener, host)) > 0 && (brought || len(listener.KeyPairs) > 0)
}
