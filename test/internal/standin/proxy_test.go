package standin_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestWhatTheBackendReceives(t *testing.T) {
	g := newGateway(t, "a")
	g.start(oneBackend + "routes:" + route("/old", `action: {type: proxy, rewrite: {type: regex, pattern: ^/old, substitution: /new}},
    transforms: {request: {headers: {add: {x-a: two}, rename: {x-real-ip: x-peer}}}},`) + route("/", ""))
	g.expect("//x/../%2f?a=%zz;b|Host: a.example", "target=//x/../%2f?a=%zz;b;|host="+g.address("a")+"|!a.example")
	g.expect("/|X-Forwarded-For: 10.0.0.1|X-Real-Ip: 10.0.0.1", `"X-Forwarded-For":["127.0.0.1"]|"X-Real-Ip":["127.0.0.1"]|!"X-Request-Id"|!X-Forwarded-Proto`)
	g.expect("/|X-Forwarded-Proto: https|Forwarded: for=x", `"X-Forwarded-Proto":["https"]|"Forwarded":["for=x"]`)
	g.expect("/|X-Consumer-Id: 1|Connection: x-hop|X-Hop: 1|Te: trailers", `200|!Consumer|!Hop|!"Te"`)
	g.expect("POST /old/x?q|X-A: one", `target=/new/x?q;|body=payload;|"X-A":["one","two"]|"X-Peer":["127.0.0.1"]|!X-Real-Ip`)
}

func TestHostPluginSetsHostButNotAuthority(t *testing.T) {
	g := newGateway(t)
	g.backend("a", func(w http.ResponseWriter, r *http.Request) {
		if host := r.Header.Get("Host"); host != "" && host != r.Host {
			w.WriteHeader(http.StatusBadRequest) // As nginx does.
		}
		echo("a")(w, r)
	})
	module, err := os.ReadFile(filepath.Join(fleet.Root(), "pkg/internal/proxy/hostplugin/host.wasm"))
	g.must(err)
	g.write("host.wasm", module)
	g.write("bad.wasm", []byte("no module"))
	g.start(`
listeners: [{name: http, <http>}]
services: [{name: a, upstream: a}, {name: h2, upstream: h2}]
upstreams: [{name: a, endpoints: [{<a>}]}, {name: h2, protocol: h2c, endpoints: [{<a>}]}]
plugins:
- {name: copy, wasm: DIR/host.wasm, phases: [request_headers]}
- {name: fixed, wasm: DIR/host.wasm, phases: [request_headers], config: fixed.example}
- {name: bad, wasm: DIR/bad.wasm, phases: [request_headers]}
routes:` + route("/copy", "plugins: [copy],") + route("/fixed", "plugins: [fixed],") + route("/bad", "plugins: [bad],") +
		route("/h2", "plugins: [fixed], service: h2,") + route("/plain-h2", "service: h2,"))
	g.expect("/copy|X-Via-Fleetgate-Authority: a.example:81", "host=a.example:81;")
	g.expect("/copy", "host="+g.address("a"))
	g.expect("/fixed", "host=fixed.example;")
	g.expect("/h2", "400")
	g.expect("/plain-h2", "proto=HTTP/2.0|host="+g.address("a"))
	g.expect("/bad", "500")
}

func TestGRPCKeepsTrailersAndItsDeadline(t *testing.T) {
	g := newGateway(t)
	g.backend("a", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			<-r.Context().Done()
		}
		w.Header().Set("Trailer", "Grpc-Status")
		echo("a")(w, r)
		w.Header().Set("Grpc-Status", "0")
	})
	g.start(strings.Replace(oneBackend, "endpoints:", "protocol: h2c, endpoints:", 1) + "routes:" + route("/", ""))
	const grpc = "|Content-Type: application/grpc|Te: trailers"
	g.expectOver(h2c, "POST /"+grpc, `200|"Te":["trailers"]|Grpc-Status: 0`)
	g.expectOver(h2c, "POST /slow|Grpc-Timeout: 50m"+grpc, "Grpc-Status: 4")
}

func TestUpgradesAreTunnelled(t *testing.T) {
	g := newGateway(t)
	g.backend("a", func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			conn := websocket.NetConn(r.Context(), socket, websocket.MessageText)
			defer conn.Close()
			_, _ = io.CopyN(conn, conn, 4)
		}
	})
	g.start(oneBackend + "routes:" + route("/", ""))
	socket, _, err := websocket.Dial(t.Context(), "ws://"+g.address("http"), nil) //nolint:bodyclose // The library closes it.
	g.must(err)
	defer socket.CloseNow() //nolint:errcheck // The test is over.
	g.must(socket.Write(t.Context(), websocket.MessageText, []byte("ping")))
	if _, message, err := socket.Read(t.Context()); string(message) != "ping" {
		t.Errorf("read %q, %v", message, err)
	}
}

func TestUpstreamFailures(t *testing.T) {
	g := newGateway(t)
	g.backend("slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	g.tlsBackend("good", "127.0.0.1")
	g.tlsBackend("named", "a.example")
	g.start(`
listeners: [{name: http, <http>}]
services: [{name: a, upstream: dead}, {name: slow, upstream: slow}, {name: good, upstream: good}, {name: named, upstream: named}]
upstreams:
- {name: dead, endpoints: [{<dead>}]}
- {name: slow, endpoints: [{<slow>}], timeouts: {read_ms: 50}}
- {name: good, endpoints: [{<good>}], protocol: https, trusted_ca_file: DIR/good.crt}
- {name: named, endpoints: [{<named>}], protocol: https, trusted_ca_file: DIR/named.crt}
routes:` + route("/dead", "transforms: {response: {headers: {set: {x-a: b}}}},") +
		route("/slow", "service: slow,") + route("/good", "service: good,") + route("/named", "service: named,"))
	g.expect("/dead", "502|application/json|X-A: b")
	g.expect("/slow", "504")
	g.expect("/good", "backend=good")
	g.expect("/named", "502") // The certificate must name the endpoint's address.
}

func TestRetriesDependOnMethodAndBudget(t *testing.T) {
	for request, want := range map[string]int32{"/full": 2, "DELETE /full": 1, "POST /full": 1, "/default": 1} {
		t.Run(request, func(t *testing.T) {
			g := newGateway(t)
			var calls atomic.Int32
			g.backend("a", func(w http.ResponseWriter, _ *http.Request) {
				calls.Add(1)
				w.WriteHeader(http.StatusServiceUnavailable)
			})
			g.start(`
listeners: [{name: http, <http>}]
services: [{name: a, upstream: a}, {name: full, upstream: full}]
upstreams:
- {name: a, endpoints: [{<a>}], retries: {attempts: 3}}
- {name: full, endpoints: [{<a>}], retries: {attempts: 3, budget_percent: 100}}
routes:` + route("/full", "service: full,") + route("/default", ""))
			if g.expect(request, "503"); calls.Load() != want {
				t.Errorf("%d attempts, want %d", calls.Load(), want)
			}
		})
	}
}

func TestMirrorGetsTheOriginalWithItsLengthAndWithoutItsBody(t *testing.T) {
	g := newGateway(t, "a")
	copies := make(chan string, 1)
	g.backend("mirror", func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(100 * time.Millisecond)) // The body never ends.
		body, _ := io.ReadAll(r.Body)
		copies <- fmt.Sprintf("%s %s %d %q", r.Method, r.RequestURI, r.ContentLength, body)
	})
	g.start(strings.Replace(oneBackend, "upstreams: [", "upstreams: [{name: mirror, endpoints: [{<mirror>}]}, ", 1) + "routes:" +
		route("/", "mirror: {upstream: mirror, percentage: 100, timeout_ms: 60000}, action: {type: proxy, rewrite: {type: regex, pattern: ^/a, substitution: /b}},"))
	g.expect("POST /a", "target=/b;|body=payload;")
	if have := <-copies; have != `POST /a 7 ""` {
		t.Errorf("the mirror got %s", have)
	}
}

func TestBalancing(t *testing.T) {
	g := newGateway(t, "a", "b")
	g.start(`
listeners: [{name: http, <http>}]
services:
- {name: a, upstream: both}
- {name: split, split: {targets: [{upstream: a, weight: 1}, {upstream: b, weight: 1}]}}
- {name: sticky, upstream: hashed, sticky: {cookie: id}}
upstreams:
- {name: a, endpoints: [{<a>}]}
- {name: b, endpoints: [{<b>}]}
- {name: both, endpoints: [{<a>, weight: 3}, {<b>}]}
- {name: hashed, endpoints: [{<a>}, {<b>}], load_balancer: maglev}
routes:` + route("/split", "service: split,") + route("/sticky", "service: sticky,") + route("/", ""))
	answeredByA := func(request string) (count int) {
		for range 40 {
			count += strings.Count(string(g.send(http1, request)), "backend=a")
		}
		return count
	}
	if count := answeredByA("/"); count != 30 {
		t.Errorf("weights 3 and 1 gave %d of 40", count)
	}
	if count := answeredByA("/split"); count%40 == 0 {
		t.Errorf("an even split gave %d of 40", count)
	}
	for _, pinned := range []string{"/split|X-Request-Id: chosen", "/sticky|Cookie: id=chosen"} {
		if count := answeredByA(pinned); count%40 != 0 {
			t.Errorf("%s gave %d of 40", pinned, count)
		}
	}
	g.expect("/sticky", "Set-Cookie: id=|; Path=/; Max-Age=3600\r")
}
