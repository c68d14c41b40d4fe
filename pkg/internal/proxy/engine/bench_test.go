package engine_test

import (
	"fmt"
	"runtime"
	"testing"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/contract/stored"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/internal/proxy/engine"
)

// BenchmarkFirstBundle is an agent's start: it reads a stored bundle of 5,000 hosts, and loads it.
func BenchmarkFirstBundle(b *testing.B) {
	records := record.Set{}.With(record.ListenersKey, &record.Record{Listeners: &record.Listeners{
		Builtin: true, Items: []record.Listener{{Name: "http", Port: 80, Protocol: table.HTTP}, {Name: "other", Port: 81, Protocol: table.HTTP}},
	}})
	for i := range 5000 {
		source := record.Source{Kind: "HTTPRoute", Namespace: "shop", Name: fmt.Sprint("h", i)}
		endpoints, host := record.EndpointsKey("shop", source.Name, 80, "TCP"), source.Name+".shop.test"
		records = records.With(endpoints, &record.Record{Endpoints: &record.Endpoints{Addresses: []record.Address{{Host: "10.0.0.1", Port: 8080}}}}).
			With(record.RouteKey(source), &record.Record{Route: &record.Route{Source: source, Rank: source.String(), Table: []table.Rule{{
				Number: 1, Scopes: []table.Scope{{Listener: "http", Hostname: host}, {Listener: "other", Hostname: host}},
				Matches:  []table.Match{{Path: table.Path{Type: table.Prefix, Value: "/"}}},
				Backends: []table.Backend{{Target: table.Target{Endpoints: endpoints}, Weight: 1}},
			}}}})
	}
	parts, err := stored.Layout{}.Update(bundle.New(bundle.Proxy{}, records))
	if err != nil {
		b.Fatal(err)
	}
	liveHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	b.ReportAllocs()
	for b.Loop() {
		before, reader, serving := liveHeap(), &stored.Reader{}, engine.New(engine.Options{})
		read, err := reader.Read(parts.Head, func(name string) ([]byte, error) { return parts.Shards[name], nil })
		if err == nil {
			_, _, err = serving.Load(read.Records(), false)
		}
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(liveHeap()-before, "MiB-kept")
		serving.Close()
		runtime.KeepAlive(reader)
	}
}
