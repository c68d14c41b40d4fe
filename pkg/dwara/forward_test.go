package dwara_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

func TestRewrites(t *testing.T) {
	replace := func(pattern, substitution string) dwara.Rewrite {
		return dwara.Rewrite{Type: dwara.RewriteRegex, Pattern: pattern, Substitution: substitution}
	}
	for want, rewrite := range map[string]dwara.Rewrite{
		"/b/a?q":     {Type: dwara.RewriteStripPrefix},
		"/x//b/a?q":  {Type: dwara.RewriteReplacePrefix, Prefix: "/a", Replacement: new("/x/")},
		"/x/b/a?q":   replace("/a", "/x"),
		"/b-a-/a?q":  replace("^/(a)/(?P<second>b)", "/$second-${1}-$1a$9"),
		"/$1$/b/a?q": replace("^/(a)", "/$${}1$"),
		"/$a/b/a?q":  replace("^/(a)", "/$$1"),
		"/a/b/a?q":   replace("^/(a)", "$1"), // no URI, so the path stays
	} {
		config := configOf(dwara.Match{Path: prefix("/a")})
		config.Routes[0].Action.Rewrite = &rewrite
		if have := newRouter(t, config).Forward(&config.Routes[0], request("GET /a/b/a?q")).Target(); have != want {
			t.Errorf("%+v gives %s, want %s", rewrite, have, want)
		}
	}
}

func TestTransformsSetThenAddThenRenameThenRemove(t *testing.T) {
	ops := &dwara.Ops{
		Set:    map[string]string{"a": "1", "d": "1"},
		Add:    map[string]string{"a": "2"},
		Rename: map[string]string{"a": "b"},
		Remove: []string{"d"},
	}
	config := configOf(dwara.Match{Path: regex("/")})
	route := &config.Routes[0]
	route.Transforms = &dwara.Transforms{
		Request:  &dwara.RequestTransforms{Headers: ops, Query: ops},
		Response: &dwara.ResponseTransforms{Headers: ops},
	}
	sent, want := request("GET /?a=0&b=0 a:0 b:0"), request("GET /?b=0&b=1&b=2 b:0 b:1 b:2")
	if diff := cmp.Diff(want, newRouter(t, config).Forward(route, sent)); diff != "" {
		t.Error(diff)
	}
	route.TransformResponse(sent.Header)
	if diff := cmp.Diff(want.Header, sent.Header); diff != "" {
		t.Error(diff)
	}
}

func TestRedirectLocation(t *testing.T) {
	for want, action := range map[string]dwara.Action{
		"https://h:8443/a?q": {Scheme: "https", Host: "h:8443"},
		"//h/b":              {Host: "h", Path: "/b"},
		"/a?q":               {Scheme: "https"},
	} {
		if have := action.Location(request("GET /a?q")); have != want {
			t.Errorf("%+v gives %s, want %s", action, have, want)
		}
	}
}
