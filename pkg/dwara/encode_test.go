package dwara_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/test/dwaratest"
)

func TestEveryKeySurvivesEncoding(t *testing.T) {
	config := fullConfig(t)
	if diff := cmp.Diff(config, dwaratest.CheckFile(t, config.Encode())); diff != "" {
		t.Error(diff)
	}
}

func TestEncodingQuotesStringsAndSortsMaps(t *testing.T) {
	config := dwara.Config{Routes: []dwara.Route{{
		Name:      "no",
		Service:   "1",
		Match:     dwara.Match{Path: dwara.PathMatch{Type: "regex", Value: `/a\.b`}, Methods: []string{"GET", "PUT"}},
		Action:    dwara.Action{Type: "respond", Status: 200, Headers: map[string]string{"c": "", "a": "é", "b": "on"}},
		WebSocket: &dwara.WebSocket{},
	}}}
	want := `routes:
  - name: "no"
    service: "1"
    match:
      path:
        type: "regex"
        value: "/a\\.b"
      methods: ["GET", "PUT"]
    action:
      type: "respond"
      status: 200
      headers:
        "a": "\u00e9"
        "b": "on"
        "c": ""
    websocket: {}
`
	if diff := cmp.Diff(want, string(config.Encode())); diff != "" {
		t.Error(diff)
	}
}

func FuzzAnyTextSurvivesEncoding(f *testing.F) {
	for _, seed := range []string{"", "a: b # c", "\"\\\n\t\x00\x7f", "\u0085\u2028\ufeff😀", "<<", strings.Repeat("k", 1022)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := &dwara.Config{Routes: []dwara.Route{{Name: text, Match: dwara.Match{Headers: map[string]string{text: text}}}}}
		have, err := dwara.Parse(want.Encode())
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, have); diff != "" && utf8.ValidString(text) {
			t.Error(diff)
		}
	})
}

func BenchmarkEncode5000Routes(b *testing.B) {
	config := manyRoutes(5000)
	for b.Loop() {
		config.Encode()
	}
}

func BenchmarkValidate5000Routes(b *testing.B) {
	config := manyRoutes(5000)
	for b.Loop() {
		if err := config.Validate(); err != nil {
			b.Fatal(err)
		}
	}
}
