//go:build release

package release

import (
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestMain(m *testing.M) { fleet.Main(m) }

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	command := fleet.Command(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	command.Dir = dir
	command.Env = append(command.Env, "CHECKOUT="+fleet.Root(), "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	result, err := fleet.Run(command)
	expect.Must(t, err)
	return result.Stdout
}

func TestTheProgramOfAnArchiveWorksAlone(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `make -C "$CHECKOUT" dist VERSION=v1.2.3 DIST="$PWD"; tar -xzf fleetgate-v1.2.3-*.tar.gz`)
	exercise(t, dir, "v1.2.3")
}

func TestTheProgramOfTheImageIsStaticAndWorksAlone(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `make -C "$CHECKOUT" image VERSION=v1.2.4 DIST="$PWD"; tar -xf *.tar; for layer in *.tar.gz; do tar -xzf "$layer"; done`)
	program, err := elf.Open(filepath.Join(dir, "fleetgate"))
	expect.Must(t, err)
	defer program.Close()
	if program.Section(".interp") != nil {
		t.Error("the program needs a dynamic linker, which the image lacks")
	}
	exercise(t, dir, "v1.2.4")
}

func TestAProgramInstalledFromACloneWorksWithoutIt(t *testing.T) {
	dir := t.TempDir()
	commit := shell(t, dir, `git clone -q "$CHECKOUT" clone; git -C clone rev-parse --short=12 HEAD
		GOBIN=$PWD go install -C clone -buildvcs=true ./cmd/fleetgate; rm -rf clone`)
	exercise(t, dir, strings.TrimSpace(commit))
}

// exercise runs version, translate and serve of the fleetgate in a folder.
func exercise(t *testing.T, dir, version string) {
	if got := shell(t, dir, "./fleetgate version -o json"); !strings.Contains(got, version) {
		t.Errorf("want version %s, got %s", version, got)
	}
	shell(t, dir, `cp -r "$CHECKOUT/docs/examples" .; ./fleetgate translate -f examples --output-dir translated`)

	member := fleet.SharedCluster(t, "east", fleet.Options{})
	_, err := member.Kubectl(t.Context(), "apply", "-f", filepath.Join(dir, "examples"))
	expect.Must(t, err)
	t.Setenv("FLEETGATE_BINARY", filepath.Join(dir, "fleetgate"))
	t.Chdir(dir)
	fleet.Serve(t, "--member=default="+member.Kubeconfig, "--output-dir=served")
	fleet.Eventually(t, func() (err error) {
		for _, output := range []string{"translated", "served"} {
			config, readErr := os.ReadFile(filepath.Join(output, "default/gateway/infra/web/80.yaml"))
			if !strings.Contains(string(config), "shop.example.com") {
				err = errors.Join(err, readErr, fmt.Errorf("the %s config lacks the route", output))
			}
		}
		return err
	})
}
