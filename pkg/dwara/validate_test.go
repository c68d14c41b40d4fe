package dwara_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/test/dwaratest"
)

func testdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fullConfig(t testing.TB) *dwara.Config {
	t.Helper()
	return dwaratest.CheckFile(t, []byte(testdata(t, "full.yaml")))
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v, want one with %q", err, part)
		}
	}
}

func TestEachRejectionRule(t *testing.T) {
	full := testdata(t, "full.yaml")
	for _, line := range strings.Split(strings.TrimSpace(testdata(t, "rejections.txt")), "\n")[1:] {
		t.Run(line, func(t *testing.T) {
			columns := strings.Split(line, " | ")
			config, err := dwara.Parse([]byte(strings.Replace(full, columns[0], columns[1], 1)))
			if err == nil {
				err = config.Validate()
			}
			wantError(t, err, columns[2])
		})
	}
}

func TestNoRoutesMustBeAllowed(t *testing.T) {
	wantError(t, new(dwara.Config).Validate(), "allow_empty_routes")
	if err := (&dwara.Config{AllowEmptyRoutes: true}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestRegexesAreLimitedAsASet(t *testing.T) {
	config := manyRoutes(2)
	for i := range config.Routes {
		config.Routes[i].Match.Path.Value = `/\w{150}`
	}
	wantError(t, config.Validate(), "the path regexes cost")
}

func TestFilesNeededAtLoadTime(t *testing.T) {
	err := fullConfig(t).ValidateFiles(func(path string) ([]byte, error) {
		if path == "/clients.crt" || path == "/c.crt" {
			return []byte("text"), nil
		}
		return nil, fmt.Errorf("no %s", path)
	})
	want := `listener "https": tls.client_ca_file: /clients.crt holds no PEM certificate
upstream "secure": trusted_ca_file: no /ca.crt
upstream "secure": mtls.client_key_file: no /c.key`
	if err == nil || err.Error() != want {
		t.Errorf("have %v\nwant %s", err, want)
	}
}

func TestOnlyTheSchemaRefusesAWildcardHost(t *testing.T) {
	config := fullConfig(t)
	config.Routes[0].Match.Host = "*.example"
	if err := config.Validate(); err != nil {
		t.Error(err)
	}
	wantError(t, dwaratest.ValidateSchema(config.Encode()), "/routes/0/match/host")
}
