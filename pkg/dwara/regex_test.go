package dwara_test

import (
	"regexp"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

func TestScoreIsTextual(t *testing.T) {
	for pattern, want := range map[string]int{`/{0}(?:______){0}^/api(?:/|$)`: 16, `\.*+?()[]{}|^$`: 0, `/é\d`: 3} {
		if have := dwara.RegexScore(pattern); have != want {
			t.Errorf("%s scores %d, want %d", pattern, have, want)
		}
	}
}

func TestCostCountsLiteralsAndNotPadding(t *testing.T) {
	for pattern, want := range map[string]int{`/{0}(?:______){0}^/api(?:/|$)`: 5, `/a\.b`: 4, `(?:ab){10}`: 20, `[a-z0-9]`: 2, `\\w`: 2} {
		if have := dwara.RegexCost(pattern); have != want {
			t.Errorf("%s costs %d, want %d", pattern, have, want)
		}
	}
	if cost := dwara.RegexCost("("); cost <= dwara.RegexBudget {
		t.Errorf("an invalid pattern costs only %d", cost)
	}
}

func TestUnicodeClassesFillAConfigAsInRust(t *testing.T) {
	config := manyRoutes(1)
	config.Routes[0].Match.Path.Value = `/\w{200}`
	if err := config.Validate(); err != nil {
		t.Error(err)
	}
	config.Routes[0].Match.Path.Value = `/\w{250}`
	wantError(t, config.Validate(), "too large")
}

var (
	goOnly = []string{
		`\Qa\E`, `a{,3}`, `a{`, `a{01}`, `\012`, `\0`, `[[]`, `[a&&b]`, `[+--]`, `[a~~b]`, `\<a`, `[\d-x]`, `\p{^Greek}`, `\x{D800}`,
		`(?ii)a`, `(?)a`, `a(?i)*`, `(?P<1>a)`, `(?P<n>a)(?P<n>b)`, `[+-[:alpha:]`, strings.Repeat("(", 99) + strings.Repeat(")", 99),
	}
	common = []string{`a{2,}b{1,3}`, `\{\}`, `[]{(]`, `[^]]`, `[[:alpha:]-]`, `[\[\d-]`, `\x{41}\pL\p{Greek}`, `(?i:a)(?s).`, `\\Q`, `a--&&`}
)

func TestOnlyTheCommonSyntaxPasses(t *testing.T) {
	for _, pattern := range goOnly {
		regexp.MustCompile(pattern)
		if dwara.CheckRegex(pattern) == nil {
			t.Errorf("%s passes", pattern)
		}
	}
	for _, pattern := range common {
		if err := dwara.CheckRegex(pattern); err != nil {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func FuzzCheckedRegexCompiles(f *testing.F) {
	for _, pattern := range append(goOnly, common...) {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		if _, err := regexp.Compile(pattern); dwara.CheckRegex(pattern) == nil && err != nil {
			t.Error(err)
		}
	})
}
