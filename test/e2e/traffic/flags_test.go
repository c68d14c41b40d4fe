package traffic

import (
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestBadFlagsOfTheAgentAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                "[gateway ingress-class] is required",
		"--gateway=web":                   `--gateway "web": want NAMESPACE/NAME`,
		"--ingress-class=A/B":             `--ingress-class "A/B"`,
		"--gateway=a/b --ingress-class=c": "none of the others can be",
		"--gateway=a/b --trusted-proxies=10.0.0.0/99": `--trusted-proxies "10.0.0.0/99"`,
		"--gateway=a/b --config=../80.yaml":           `--config "../80.yaml"`,
		"--gateway=a/b --stale-after=0":               "at least 1s",
		"--gateway=a/b --bind-address=:80":            `--bind-address ":80"`,
		"--gateway=a/b":                               "load the member's kubeconfig",
	} {
		result, _ := fleet.Fleetgate(t.Context(), append([]string{"agent", "--config-dir=" + t.TempDir()}, strings.Fields(flags)...)...)
		if result.ExitCode != 1 || !strings.Contains(result.Stderr, want) {
			t.Errorf("agent %s: exit code %d, %q; want 1, %q", flags, result.ExitCode, result.Stderr, want)
		}
	}
}
