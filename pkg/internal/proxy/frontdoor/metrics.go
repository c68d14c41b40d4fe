package frontdoor

import "github.com/prometheus/client_golang/prometheus"

// metrics count only what dwara cannot see.
type metrics struct {
	connections                         *prometheus.GaugeVec
	refusedConnections, refusedRequests *prometheus.CounterVec
}

func newMetrics() *metrics {
	return &metrics{
		connections: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "fleetgate_frontdoor_connections", Help: "Open client connections.",
		}, []string{"port"}),
		refusedConnections: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "fleetgate_frontdoor_refused_connections_total", Help: "Connections closed before they carried anything.",
		}, []string{"port", "reason"}),
		refusedRequests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "fleetgate_frontdoor_refused_requests_total", Help: "Requests that the front door answered itself.",
		}, []string{"port", "code"}),
	}
}

// Collectors returns the Door's metrics, for a registry.
func (d *Door) Collectors() []prometheus.Collector {
	return []prometheus.Collector{d.metrics.connections, d.metrics.refusedConnections, d.metrics.refusedRequests}
}
