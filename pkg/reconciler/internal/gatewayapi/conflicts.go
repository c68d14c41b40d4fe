package gatewayapi

import (
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

// settleConflicts lets an earlier owner's listener win. Among those of one owner, none wins.
func (g *Gateway) settleConflicts() {
	var settled []*listener
	for _, owner := range g.Owners {
		var contenders []*listener
		for _, l := range owner.listeners {
			if l.barred == nil {
				if l.conflict = g.firstConflict(l, settled); l.conflict == nil {
					contenders = append(contenders, l)
				}
			}
		}
		for _, l := range contenders {
			if l.conflict = g.firstConflict(l, contenders); l.conflict == nil {
				markOverlaps(l, settled)
				settled = append(settled, l)
			}
		}
	}
}

func (g *Gateway) firstConflict(l *listener, others []*listener) *table.Problem {
	for _, other := range others {
		if other == l || other.Port != l.Port || (other.Protocol == record.UDP) != (l.Protocol == record.UDP) {
			continue
		}
		mixed := other.Protocol != l.Protocol
		switch {
		case mixed && (!startsWithTLS(l) || !startsWithTLS(other) || other.Hostname == l.Hostname):
			return table.Problemf(gatewayv1.ListenerReasonProtocolConflict, "listener %s has another protocol on port %d", other.Name, l.Port)
		case mixed && !g.Proxy.FrontDoor:
			return table.Problemf(gatewayv1.ListenerReasonProtocolConflict, "listener %s shares port %d: %s", other.Name, l.Port, support.MixedTLSPort.Limit)
		case other.Hostname == l.Hostname:
			return table.Problemf(gatewayv1.ListenerReasonHostnameConflict, "listener %s has the same hostname on port %d", other.Name, l.Port)
		}
	}
	return nil
}

func startsWithTLS(l *listener) bool {
	return l.Protocol == record.HTTPS || l.Protocol == record.TLSPassthrough || l.Protocol == record.TLSTerminate
}

// markOverlaps finds the HTTPS listeners among which a client might reuse one connection.
func markOverlaps(l *listener, others []*listener) {
	for _, other := range others {
		if _, overlap := hostname.Intersect(l.Hostname, other.Hostname); overlap && l.Port == other.Port &&
			l.Protocol == record.HTTPS && other.Protocol == record.HTTPS {
			l.overlaps, other.overlaps = true, true
		}
	}
}
