package registry

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// kubeconfig is only ever parsed: nothing dials its server.
func kubeconfig(cluster, user string) []byte {
	return fmt.Appendf(nil, `
clusters: [{name: c, cluster: {server: "https://127.0.0.1:1", %s}}]
users: [{name: u, user: {%s}}, {name: unused, user: {tokenFile: /absent}}]
contexts: [{name: only, context: {cluster: c, user: u}}]
`, cluster, user)
}

const allowedExec = "exec: {apiVersion: client.authentication.k8s.io/v1, command: allowed"

func TestParseKubeconfigRefusesWhatWouldActAsThisProcess(t *testing.T) {
	for want, data := range map[string][]byte{
		"certificate-authority names a file": kubeconfig("certificate-authority: /absent", ""),
		"client-certificate names a file":    kubeconfig("", "client-certificate: /absent"),
		"client-key names a file":            kubeconfig("", "client-key: /absent"),
		"tokenFile names a file":             kubeconfig("", "token: s3cret, tokenFile: /absent"),
		"auth-provider is not allowed":       kubeconfig("", "auth-provider: {name: oidc}"),
		"--allow-exec=./allowed":             kubeconfig("", "exec: {command: ./allowed}"),
		"may not set LD_PRELOAD":             kubeconfig("", allowedExec+", env: [{name: LD_PRELOAD, value: x}]}"),
		"may not set PATH":                   kubeconfig("", allowedExec+", env: [{name: PATH, value: x}]}"),
		"proxy-url must be":                  kubeconfig(`proxy-url: "ftp://u:s3cret@127.0.0.1:1"`, ""),
		"without a user or password":         []byte(strings.Replace(string(kubeconfig("", "")), "//", "//u:s3cret@", 1)),
		"base64":                             kubeconfig("", "client-key-data: s3cret!"),
		"not a kubeconfig":                   []byte("s3cret"),
		"current-context":                    nil,
		"names no server":                    []byte("contexts: [{name: only, context: {}}]"),
	} {
		_, err := ParseKubeconfig(data, []string{"allowed"})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q and no secret", err, want)
		}
	}
}

func TestParseKubeconfigKeepsTheWayToTheMember(t *testing.T) {
	config, err := ParseKubeconfig(kubeconfig(`proxy-url: "socks5://127.0.0.1:2", tls-server-name: inner`,
		allowedExec+", env: [{name: AWS_PROFILE, value: prod}]}"), []string{"allowed"})
	if err != nil {
		t.Fatal(err)
	}
	proxy, err := config.Proxy(&http.Request{})
	if err != nil || proxy.String() != "socks5://127.0.0.1:2" || config.ServerName != "inner" || config.ExecProvider.InteractiveMode != "Never" {
		t.Errorf("proxy %v (%v), config %v", proxy, err, config)
	}
}
