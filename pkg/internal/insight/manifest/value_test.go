package manifest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	kubectlyaml "k8s.io/apimachinery/pkg/util/yaml"
)

func TestValuesAreThoseOfKubectl(t *testing.T) {
	for _, text := range []string{
		`a: [yes, No, ON, off, y, n, "yes", !!str no, true, oN]`,
		`a: [1, -1, +1, 010, 0o10, 0x10, 0b11, 1_000, 1.0, 1.5, 1e3, .5, 08, 1:30, 9223372036854775807, 1e30]`,
		`a: [~, null, Null, "", 2026-01-02, 2026-01-02T03:04:05Z, !!binary aGk=, !custom 1, "\u00e9", <<]`,
		`{1: a, true: b, on2: c, 1.5: d, "<<": e}`,
		"a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {<<: [*a, *b], p: 3}\nd: {p: 4, <<: *a}",
		"a: |+\n  x\n\nb: >-\n  x\n  y\n",
	} {
		var want map[string]any
		must(t, kubectlyaml.Unmarshal([]byte(text), &want))
		var document yaml.Node
		must(t, yaml.Unmarshal([]byte(text), &document))
		got, err := (&converter{aliasRoom: baseAliasBytes}).value(document.Content[0], 0)
		must(t, err)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}
