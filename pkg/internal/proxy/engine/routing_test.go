package engine_test

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func TestRegularExpressionsMatchWholeValuesAndQueriesAreDecoded(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", echo("a"))
	p.apply(service("a", "10.0.0.1"), route("HTTPRoute", "r", `
		{matches: [{headers: [{name: X-Ring, type: RegularExpression, value: "can|beta"}]}], `+to("a")+`},
		{matches: [{queryParams: [{name: id, type: RegularExpression, value: "[0-9]+"}]}], `+to("a")+`},
		{matches: [{queryParams: [{name: q, value: "x y&z"}]}], `+to("a")+`},
		{matches: [{path: {value: /caf%C3%A9}}], `+to("a")+`}`))
	p.expect("a", "GET /", "", "x-ring: beta")
	p.expect("404", "GET /", "", "X-Ring: canary")
	for target, want := range map[string]string{
		"/?id=%312": "a", "/?id=12x": "404", "/?id=x&id=1": "404", "/?%71=x+y%26z": "a", "/?q=x": "404", "/caf%c3%a9/x": "a",
	} {
		p.expect(want, "GET "+target, "")
	}
}

func TestARefusedRuleStaysClosed(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", echo("a"))
	p.apply(service("a", "10.0.0.1"), service("empty"), route("HTTPRoute", "r", `{`+to("a")+`},
		{matches: [{path: {value: /refused}}], `+to("a")+`, filters: [{type: RequestHeaderModifier, requestHeaderModifier: {remove: [Content-Length]}}]},
		{matches: [{path: {value: /missing}}], `+to("missing")+`}, {matches: [{path: {value: /empty}}], `+to("empty")+`}`))
	for path, want := range map[string]string{"/": "a", "/refused": "500", "/x/..//refused": "500", "/missing": "500", "/empty": "503"} {
		p.expect(want, "GET "+path, "")
	}
}

func TestBackendsLearnTheOriginAndNothingThatTheClientForged(t *testing.T) {
	p := newProxy(t)
	seen := make(chan *http.Request, 1)
	p.pod("fd00::1", func(writer http.ResponseWriter, request *http.Request) {
		writer.Header().Set("Connection", "X-Private")
		writer.Header().Set("X-Private", "1")
		seen <- request
	})
	p.apply(service("a", "fd00::1"), route("HTTPRoute", "r", `{`+to("a")+`}`))
	const trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
	got := p.send("GET /a%2Fb?x=%zz;y", "", "Traceparent: "+trace, "X-Forwarded-For: 192.0.2.1", "X_Real_IP: 192.0.2.1", "Forwarded: for=x",
		"Connection: X-Forwarded-Proto, X-Hop, Upgrade", "X-Hop: 1", "Upgrade: h2c", "User-Agent: ")
	request := <-seen
	id := request.Header.Get("X-Request-Id")
	want := http.Header{
		"Traceparent": {trace}, "X-Forwarded-For": {"127.0.0.1"}, "X-Real-Ip": {"127.0.0.1"}, "X-Forwarded-Proto": {"http"},
		"X-Forwarded-Host": {"shop.test"}, "X-Forwarded-Port": {"80"}, "X-Request-Id": {id},
	}
	if !reflect.DeepEqual(request.Header, want) || len(id) != 32 || request.Host != "shop.test" || request.RequestURI != "/a%2Fb?x=%zz;y" {
		t.Errorf("the backend got %s for %s with %v", request.RequestURI, request.Host, request.Header)
	}
	if got.header.Get("X-Private") != "" {
		t.Errorf("the client got %v", got.header)
	}
	p.await(p.log.String, `"requestID":"`+id+`","route":"HTTPRoute/default/r","backend":"default/a:80","endpoint":"[fd00::1]:8080"`)
}

func TestEachBackendHasItsOwnFilters(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", func(writer http.ResponseWriter, request *http.Request) {
		fmt.Fprint(writer, request.Proto, request.URL.Path, request.Header["X-Env"])
	})
	p.apply(service("h2c", "10.0.0.1"), route("HTTPRoute", "r", `{
		filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Env, value: rule}]}}],
		backendRefs: [
		{name: h2c, port: 80, weight: 3, filters: [{type: RequestHeaderModifier, requestHeaderModifier: {add: [{name: X-Env, value: own}]}},
			{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}}]},
		{name: h2c, port: 80, filters: [{type: RequestRedirect, requestRedirect: {hostname: old.test}}]}]}`))
	counts := map[string]int{}
	for range 100 {
		got := p.send("GET /x?y", "")
		counts[got.body+got.header.Get("Location")]++
	}
	if served := counts["HTTP/2.0/v2/x[rule own]"]; served < 72 || served > 78 || served+counts["http://old.test/x?y"] != 100 {
		t.Errorf("got %v", counts)
	}
}

func TestTheRuleOfTheAnnouncedRequestAnswersAPreflight(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", func(writer http.ResponseWriter, _ *http.Request) {
		writer.Header().Set("Access-Control-Allow-Origin", "*")
		writer.Header().Set("X-Total", "1")
	})
	p.apply(service("a", "10.0.0.1"), route("HTTPRoute", "r", `{matches: [{method: PUT, headers: [{name: X-Key, value: k}]}], `+to("a")+`,
		filters: [{type: CORS, cors: {allowOrigins: ["https://*.app.test"], allowMethods: ["*"], exposeHeaders: ["*"], allowCredentials: true}}]}`))
	got := p.expect("204", "OPTIONS /", "", "Origin: https://a.app.test", "Access-Control-Request-Method: PUT", "Access-Control-Request-Headers: x-key")
	if got.header.Get("Access-Control-Allow-Methods") != "PUT" {
		t.Errorf("got %v", got.header)
	}
	for origin, allowed := range map[string]bool{
		"https://a.b.app.test": true, "https://a.app.test:443": true,
		"https://app.test": false, "https://evilapp.test": false, "http://a.app.test": false, "https://a.app.test:8443": false, "null": false,
	} {
		header := p.expect("", "PUT /", "", "X-Key: k", "Origin: "+origin).header
		if (header.Get("Access-Control-Allow-Origin") != "") != allowed || strings.Contains(header.Get("Access-Control-Expose-Headers"), "X-Total") != allowed {
			t.Errorf("%s got %v", origin, header)
		}
	}
}

func TestASessionStaysOnItsPodWhileOthersComeAndGo(t *testing.T) {
	for _, kind := range []string{"Cookie", "Header"} {
		p := newProxy(t)
		ips := []string{"10.0.0.1", "10.0.0.2", "10.0.0.3", "10.0.0.4"}
		for _, ip := range ips {
			p.pod(ip, echo(ip))
		}
		p.apply(service("a", ips[:2]...), route("HTTPRoute", "r", `{`+to("a")+`, sessionPersistence: {type: `+kind+`, sessionName: S, absoluteTimeout: 1h}}`))
		token := func(got reply) string {
			if cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie")); err == nil && cookie.MaxAge == 0 && cookie.HttpOnly {
				return "Cookie: S=" + cookie.Value
			}
			return "S: " + got.header.Get("S")
		}
		first := p.send("GET /", "")
		p.apply(service("a", ips...))
		for range 5 {
			if again := p.expect(first.body, "GET /", "", token(first)); token(again) != "S: " {
				t.Errorf("%s: a session was started again", kind)
			}
		}
		id, _, _ := strings.Cut(token(first), ".")
		if token(p.send("GET /", "", id+".1")) == "S: " {
			t.Errorf("%s: a session outlived its absoluteTimeout", kind)
		}
		p.pods.Delete(first.body)
		p.apply(service("a", ips[2:]...))
		moved := p.send("GET /", "", token(first))
		for range 3 {
			p.expect(moved.body, "GET /", "", token(moved))
		}
	}
}

func TestSeriesOutliveChangesAndGoWithTheirRoute(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", echo("a"))
	p.apply(service("a", "10.0.0.1"), route("HTTPRoute", "r", `{`+to("a")+`}`))
	p.expect("a", "GET /", "")
	changed := route("HTTPRoute", "r", `{matches: [{path: {value: /x}}], `+to("a")+`}`)
	p.apply(changed)
	p.expect("a", "GET /x", "")
	p.expect("404", "GET /", "")
	p.await(p.metrics, `fleetgate_engine_requests_total{backend="default/a:80",code="2xx",route="HTTPRoute/default/r"} 2`)
	p.await(p.metrics, `fleetgate_engine_request_duration_seconds_count{route="HTTPRoute/default/r"} 2`)
	p.await(p.metrics, `fleetgate_engine_requests_total{backend="",code="4xx",route=""} 1`)
	p.core.Delete(p.parse(changed)[0])
	if p.load(); strings.Contains(p.metrics(), "default/") {
		t.Errorf("series are left:\n%s", p.metrics())
	}
}

func TestAnIngressesSourceRangesAndBodySizeHold(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", echo(""))
	ingress := func(name, annotation string) string {
		return fmt.Sprintf(`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %[1]s, annotations: {nginx.ingress.kubernetes.io/%[2]s}},
			spec: {ingressClassName: web, rules: [{http: {paths: [{path: /%[1]s, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}}`, name, annotation)
	}
	p.apply(service("a", "10.0.0.1"),
		`{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: web, annotations: {fleetgate.dev/gateway: default/web}}, spec: {controller: fleetgate.dev/dwara}}`,
		ingress("far", "allowlist-source-range: 192.0.2.0/24"), ingress("near", "allowlist-source-range: 127.0.0.0/8"), ingress("small", `proxy-body-size: "4"`))
	p.expect("403", "GET /far", "", "X-Forwarded-For: 192.0.2.1")
	p.expect("", "GET /near", "")
	p.expect("1234", "POST /small", "1234")
	p.expect("413", "POST /small", "12345")
	if got, err := p.try(p.request("POST /small", io.MultiReader(strings.NewReader("12345")))); got.status != http.StatusRequestEntityTooLarge {
		t.Errorf("a chunked body got %v, %v", got, err)
	}
}
