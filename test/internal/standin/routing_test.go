package standin_test

import (
	"testing"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

func TestRoutesFallThroughInFileOrderAtEqualScores(t *testing.T) {
	g := newGateway(t)
	g.start(oneBackend + `routes:
- {name: a, service: a, action: {type: respond, status: 201}, match: {path: {type: regex, value: '/{0}(?:_){0}^/api(?:/|$)'}, headers: {x-env: canary}}}
- {name: b, service: a, action: {type: respond, status: 202}, match: {path: {type: regex, value: '/{0}(?:______){0}^/'}, methods: [PUT]}}
- {name: c, service: a, action: {type: respond, status: 203}, match: {path: {type: regex, value: '/{0}(?:_){0}^/api(?:/|$)'}}}`)
	g.expect("PUT /api|X-Env: canary", "201|Content-Type: text/plain")
	g.expect("PUT /api", "202")
	g.expect("/api/../x", "203")
	g.expect("//api", "404")
	g.expect("/apis", `404|application/json|"code":"no_route"|X-Request-Id: `)
}

func TestHostCriterionMissesHTTP2(t *testing.T) {
	g := newGateway(t)
	g.start(oneBackend + `routes:
- {name: a, service: a, action: {type: respond, status: 201}, match: {path: {type: regex, value: /}, host: a.example}}
- {name: b, service: a, action: {type: respond, status: 202}, match: {path: {type: regex, value: /}}}`)
	g.expect("/|Host: A.example:8080", "201")
	g.expectOver(h2c, "/|Host: a.example", "202")
}

func TestReservedPathsNeverReachARoute(t *testing.T) {
	g := newGateway(t, "a")
	g.start(oneBackend + "routes:" + route("/", ""))
	for _, path := range []string{"/healthz", "POST /readyz?x", "/metrics"} {
		g.expect(path, "200|!backend=")
	}
	g.expect("/metrics", "config_generation 1")
	g.expect("/healthz/", "backend=a")
}

func TestRedirects(t *testing.T) {
	g := newGateway(t)
	g.start(oneBackend + "routes:" +
		route("/keep", "action: {type: redirect, status: 308, scheme: https, host: b.example}, transforms: {response: {headers: {set: {x-a: b}}}},") +
		route("/drop", "action: {type: redirect, status: 302, path: /new},"))
	g.expect("/keep?q", "308|Location: https://b.example/keep?q\r|X-A: b")
	g.expect("/drop?q", "302|Location: /new\r")
}

func TestGuardsAnswerWithoutFallingThrough(t *testing.T) {
	g := newGateway(t, "a")
	g.start(oneBackend + "trusted_proxies: [127.0.0.1]\nroutes:" +
		route("/acl", "authorization: {ip_acl: {allow: [10.0.0.0/8], deny: [10.0.0.9], default: deny}}, transforms: {response: {headers: {set: {x-a: b}}}},") +
		route("/get", "methods: [GET],") + route("/small", "limits: {max_body_bytes: 3},") +
		route("/fault", "fault_injection: {abort: {percentage: 100, status: 418}},") + route("/", ""))
	g.expect("/acl|X-Forwarded-For: 10.0.0.1", `200|"X-Forwarded-For":["10.0.0.1, 127.0.0.1"]`)
	g.expect("/acl|X-Forwarded-For: 10.0.0.9", "403|!X-A")
	g.expect("/acl", "403")
	g.expect("PUT /get", "405")
	g.expect("POST /small", "413")
	g.expect("/fault", "418")
}

func TestCORSPreflightAlwaysGets204(t *testing.T) {
	g := newGateway(t, "a")
	g.start(oneBackend + "routes:" + route("/", `cors: {allowed_origins: ["https://a.example"], allowed_methods: [PUT], expose_headers: [x-a], max_age_secs: 5},`))
	const preflight = "OPTIONS /|Access-Control-Request-Method: "
	g.expect(preflight+"PUT|Origin: https://a.example", "204|Allow-Origin: https://a.example|Allow-Methods: PUT|Max-Age: 5")
	g.expect(preflight+"PUT|Origin: https://b.example", "204|!Access-Control")
	g.expect(preflight+"DELETE|Origin: https://a.example", "204|!Access-Control")
	g.expect("/|Origin: https://a.example", "backend=a|Allow-Origin: https://a.example|Expose-Headers: x-a")
}

func TestInvalidConfigEndsTheStart(t *testing.T) {
	g := newGateway(t)
	g.write("dwara.yaml", new(dwara.Config).Encode())
	g.launch()
	<-g.Done()
	if err := g.Stop(); err == nil || answer(err.Error()).check("exit status 1") != nil {
		t.Errorf("the process ended with %v", err)
	}
}
