package resolve

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/util/cert"
)

func TestAChainWithADamagedBlockIsRefused(t *testing.T) {
	chain, key, err := cert.GenerateSelfSignedCertKey("app.example.com", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	cut := slices.Concat(slices.Collect(bytes.Lines(chain))[:4]...)
	for name, test := range map[string]struct {
		text  []byte
		fault string
	}{
		"whole":              {chain, ""},
		"CRLF and comments":  {slices.Concat([]byte("subject=app\r\n"), bytes.ReplaceAll(chain, []byte("\n"), []byte("\r\n")), []byte("end")), ""},
		"cut at the end":     {slices.Concat(chain, cut), "PEM block 3 of"},
		"cut in the middle":  {slices.Concat(chain, cut, chain), "PEM block 3 of"},
		"joined with a mark": {slices.Concat(chain, []byte("\ufeff"), chain), "byte order mark"},
		"no line between":    {slices.Concat(bytes.TrimSpace(chain), chain), "PEM block 2 of"},
	} {
		_, pairErr := parseKeyPair(test.text, key)
		_, authorityErr := parseAuthority(test.text)
		for _, err := range []error{pairErr, authorityErr} {
			if (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
				t.Errorf("%s: got %v, want %q", name, err, test.fault)
			}
		}
	}
}
