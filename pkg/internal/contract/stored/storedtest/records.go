// Package storedtest makes the records of large bundles, for tests.
package storedtest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// Routes returns a listener and n routes in 50 namespaces, each with its own hostname and two endpoints.
func Routes(n int) record.Set {
	listeners := &record.Listeners{Generation: 1, Items: []record.Listener{{Name: "http", Port: 80, Protocol: table.HTTP}}}
	set := record.Set{}.With(record.ListenersKey, &record.Record{Listeners: listeners})
	for i := range n {
		set = WithEndpoints(WithRoute(set, i, 0), i, 0)
	}
	return set
}

func source(i int) record.Source {
	return record.Source{Kind: "HTTPRoute", Namespace: fmt.Sprint("team-", i%50), Name: fmt.Sprint("app-", i)}
}

// RouteKey returns the key of the ith route.
func RouteKey(i int) string { return record.RouteKey(source(i)) }

// EndpointsKey returns the key of the ith route's endpoints.
func EndpointsKey(i int) string {
	return record.EndpointsKey(source(i).Namespace, source(i).Name, 80, "TCP")
}

// KeyPairKey returns the key of the ith key pair.
func KeyPairKey(i int) string { return record.KeyPairKey(source(i).Namespace, source(i).Name) }

// WithRoute sets the ith route to one of its revisions.
func WithRoute(set record.Set, i, revision int) record.Set {
	return set.With(RouteKey(i), &record.Record{Route: &record.Route{
		Source: source(i),
		Rank:   fmt.Sprintf("%d/%s", 1700000000+i*7, source(i)),
		Rules: []record.Rule{{
			Name:     "1",
			Scopes:   []record.Scope{{Listener: "http", Hostname: fmt.Sprintf("app-%d.example.com", i)}},
			Matches:  []record.Match{{Precedence: "1/0003", Path: fmt.Sprintf("/v%d(/.*)?$", revision)}},
			Backends: []record.Backend{{Endpoints: EndpointsKey(i), Weight: 1}},
		}},
	}})
}

// WithEndpoints sets the ith route's endpoints to one of their revisions.
func WithEndpoints(set record.Set, i, revision int) record.Set {
	random := rand.New(rand.NewPCG(uint64(i), uint64(revision)))
	address := func(port int32) record.Address {
		return record.Address{Host: fmt.Sprintf("10.%d.%d.%d", random.IntN(256), random.IntN(256), random.IntN(256)), Port: port}
	}
	return set.With(EndpointsKey(i), &record.Record{Endpoints: &record.Endpoints{
		Addresses: []record.Address{address(8080), address(8080)},
		ClusterIP: new(address(80)),
	}})
}

// WithKeyPair sets the ith key pair to noise of the size of an RSA key and its chain, which compresses no better.
func WithKeyPair(set record.Set, i, revision int) record.Set {
	random := rand.NewChaCha8([32]byte{byte(i), byte(i >> 8), byte(revision), byte(revision >> 8)})
	noise := func(size int) string {
		data := make([]byte, size)
		_, _ = random.Read(data)
		return base64.StdEncoding.EncodeToString(data)
	}
	return set.With(KeyPairKey(i), &record.Record{Certificate: &record.Certificate{Chain: noise(2400), Key: noise(1200)}})
}

// Text returns a line for each record, to compare sets by.
func Text(set record.Set) string {
	var text strings.Builder
	for key, value := range set.All() {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&text, "%s %s\n", key, encoded)
	}
	return text.String()
}
