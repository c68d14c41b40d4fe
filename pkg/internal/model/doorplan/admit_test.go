package doorplan

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

func planOf(listeners ...record.Listener) *Plan {
	plan := &Plan{}
	for _, listener := range listeners {
		if plan.Port(listener.Port) == nil {
			plan.Ports = append(plan.Ports, &Port{Number: listener.Port, TLS: listener.Protocol != table.HTTP})
		}
		plan.Port(listener.Port).Listeners.Add(listener.Hostname, &Listener{Listener: listener, Tag: ListenerTag(listener)})
	}
	return plan
}

func TestAdmitPicksTheListenerOrRefuses(t *testing.T) {
	plan := planOf(
		record.Listener{Name: "any", Port: 80, Protocol: table.HTTP},
		record.Listener{Name: "closed", Port: 80, Protocol: table.HTTP, Hostname: "closed.test", Closed: true},
		record.Listener{Name: "wild", Port: 443, Protocol: table.HTTPS, Hostname: "*.a.test"},
		record.Listener{Name: "exact", Port: 443, Protocol: table.HTTPS, Hostname: "www.a.test"},
		record.Listener{Name: "raw", Port: 443, Protocol: table.TLSPassthrough, Hostname: "raw.a.test"},
	)
	for _, test := range []struct {
		request  Request
		listener string
		refusal  int
	}{
		{Request{80, "", "x.test:8080", "/"}, "any", 0},
		{Request{80, "", "[::1]:80", "/"}, "any", 0},
		{Request{80, "", "[::1]", "/"}, "any", 0},
		{Request{80, "", "CLOSED.test.:80", "/"}, "", 404},
		{Request{81, "", "x.test", "/"}, "", 404},
		{Request{443, "x.a.test", "y.z.a.test", "/"}, "wild", 0},
		{Request{443, "WWW.a.test", "www.A.test.", "/"}, "exact", 0},
		{Request{443, "x.a.test", "www.a.test", "/"}, "", 421},
		{Request{443, "www.a.test", "x.a.test", "/"}, "", 421},
		{Request{443, "x.a.test", "raw.a.test", "/"}, "", 421},
		{Request{443, "raw.a.test", "raw.a.test", "/"}, "", 404},
		{Request{443, "x.a.test", "a.test", "/"}, "", 404},
		{Request{80, "", "", "/"}, "", 400},
		{Request{80, "", "closed.test..", "/"}, "", 400},
		{Request{80, "", ".closed.test", "/"}, "", 400},
		{Request{80, "", "closed.test:80:80", "/"}, "", 400},
		{Request{80, "", "x.test:@closed.test", "/"}, "", 400},
		{Request{80, "", "other.test/.x.test", "/"}, "", 400},
		{Request{80, "", "x.test", "*"}, "", 400},
		{Request{80, "", "x.test", "/public/..#"}, "", 400},
		{Request{80, "", "x.test", "/a b"}, "", 400},
	} {
		admitted, listener := plan.Admit(test.request), ""
		if admitted.Listener != nil {
			listener = admitted.Listener.Name
		}
		if listener != test.listener || admitted.Refusal != test.refusal {
			t.Errorf("%+v: listener %q, refusal %d; want %q, %d", test.request, listener, admitted.Refusal, test.listener, test.refusal)
		}
	}
}

func TestAdmitGivesEachPathOneSpelling(t *testing.T) {
	plan := planOf(record.Listener{Port: 80, Protocol: table.HTTP})
	for sent, want := range map[string]string{
		"/": "/", "//admin": "/admin", "/a/../admin": "/admin", "/../../admin/": "/admin/", "/a/./b/..": "/a/",
		"/%2e%2E/%61dmin": "/admin", "/a%2Fb": "/a%2Fb", "/%%32e": "/%252e", "/.well-known/x": "/.well-known/x",
		"/healthz": "//healthz", "/x/../metrics": "//metrics", "///readyz": "//readyz", "/healthz/": "/healthz/",
	} {
		if got := plan.Admit(Request{Port: 80, Authority: "a.test", Path: sent}).DwaraPath(); got != want {
			t.Errorf("%s became %s, want %s", sent, got, want)
		}
	}
}

func TestCleanPathsStayClean(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"/", ".", "%", "2", "e", "%2e", "%25", "%61", "a"}))
	for seed := range 2000 {
		sent := "/" + strings.Join(pieces.Example(seed), "")
		clean := CleanPath(sent)
		if again := CleanPath(clean); again != clean {
			t.Fatalf("%s became %s, and then %s", sent, clean, again)
		}
		decoded, err := url.PathUnescape(clean)
		if err != nil || strings.Contains(decoded, "//") || strings.Contains(decoded+"/", "/../") || strings.Contains(decoded+"/", "/./") {
			t.Fatalf("%s became %s, which decodes to %q (%v)", sent, clean, decoded, err)
		}
	}
}

func TestFinishRedirectTouchesOnlyMarkedResponses(t *testing.T) {
	location := "https://" + RequestHost + ":8443//healthz?a=//b"
	marked, plain := http.Header{"Location": {location}, RedirectHeader: {"true"}}, http.Header{"Location": {location}}
	FinishRedirect(marked, Admission{Host: "a.test"})
	FinishRedirect(plain, Admission{Host: "a.test"})
	if len(marked) != 1 || marked.Get("Location") != "https://a.test:8443/healthz?a=//b" {
		t.Errorf("marked response became %v", marked)
	}
	if plain.Get("Location") != location {
		t.Errorf("a backend's redirect became %v", plain)
	}
}
