package standin

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics holds the gauge that dwara is known to have, and one counter with its labels. The counter's name is a guess.
type metrics struct {
	handler    http.Handler
	generation prometheus.Gauge
	requests   *prometheus.CounterVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	m := &metrics{
		handler:    promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true}),
		generation: prometheus.NewGauge(prometheus.GaugeOpts{Name: "config_generation", Help: "Configs published."}),
		requests: prometheus.NewCounterVec(
			prometheus.CounterOpts{Name: "requests_total", Help: "Requests that matched a route."}, []string{"route", "listener"}),
	}
	registry.MustRegister(m.generation, m.requests)
	return m
}
