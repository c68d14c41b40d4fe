package hostname

import (
	"slices"
	"testing"
)

func TestWildcardTakesOneOrMoreLabelsButNeverTheBareDomain(t *testing.T) {
	for inner, want := range map[string]bool{
		"a.example.com": true, "a.b.example.com": true, "*.b.example.com": true, "*.example.com": true,
		"example.com": false, "aexample.com": false, ".example.com": false, "*.com": false, "": false,
	} {
		if got := Covers("*.example.com", inner); got != want {
			t.Errorf("Covers(*.example.com, %q) = %t, want %t", inner, got, want)
		}
	}
}

func TestIndexYieldsMatchesInTheOrderOfCompare(t *testing.T) {
	patterns := []string{"", "*.com", "*.example.com", "example.com", "*.b.example.com", "a.b.example.com", "*.org"}
	var index Index[string]
	for _, pattern := range patterns {
		index.Add(pattern, pattern)
	}
	slices.SortFunc(patterns, Compare)
	for _, host := range []string{"a.b.example.com", "b.example.com", "example.com", "com", "other.net", ""} {
		want := slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !Covers(pattern, host) })
		if got := slices.Collect(index.Matches(host)); !slices.Equal(got, want) {
			t.Errorf("Matches(%q) = %q, want %q", host, got, want)
		}
	}
}
