package fleet

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"fleetgate.dev/fleetgate/test/internal/expect"
)

// fakeDocker puts in PATH a docker that logs its arguments, answers by the shell's cases given, and runs nothing.
// These tests show what kind is asked for, not that it works.
func fakeDocker(t *testing.T, cases string) (calls func() string) {
	dir := t.TempDir()
	script := "#!/bin/sh\necho \"$*\" >>\"$0.log\"\ncase \"$*\" in\n" + cases + "\nesac\n"
	expect.Must(t, os.WriteFile(filepath.Join(dir, "docker"), []byte(script), 0o755))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() string {
		log, err := os.ReadFile(filepath.Join(dir, "docker.log"))
		expect.Must(t, err)
		return string(log)
	}
}

func TestKindAcceptsTheClusterConfigAndPublishesOnLoopback(t *testing.T) {
	t.Setenv("FLEETGATE_TEST_BACKEND", "kind")
	calls := fakeDocker(t, `info*) echo '{}' ;; run*) exit 1 ;;`)
	if _, err := StartCluster(t.Context(), "east", Options{}); err == nil || !strings.Contains(err.Error(), "docker run") {
		t.Errorf("got %v", err)
	}
	if !regexp.MustCompile(`run --name fleetgate-east-\d+-control-plane .*--publish=127.0.0.1:\d+:6443`).MatchString(calls()) {
		t.Errorf("docker was asked:\n%s", calls())
	}
}

func TestAKindClustersInternalKubeconfigHasItsNodesAddress(t *testing.T) {
	fakeDocker(t, `ps*) echo node ;; inspect*) echo 127.0.0.9, ;;`)
	dir := t.TempDir()
	c := &Cluster{Name: "east", dir: dir, plane: newKindPlane(dir), Config: &rest.Config{BearerToken: "admin"}}
	path, err := c.InternalKubeconfig()
	expect.Must(t, err)
	config, err := clientcmd.BuildConfigFromFlags("", path)
	if expect.Must(t, err); config.Host != "https://127.0.0.9:6443" || config.BearerToken != "admin" {
		t.Errorf("got %s", config.Host)
	}
}

func TestE2EKindStopsAtOnceWithoutDocker(t *testing.T) {
	fakeDocker(t, `*) exit 1 ;;`)
	result, _ := Run(Command(t.Context(), filepath.Join(Root(), "hack", "e2e-kind.sh")))
	if result.ExitCode != 1 || !strings.Contains(result.Stderr, "needs Docker") || strings.Contains(result.Stderr, "Building") {
		t.Errorf("exit code %d: %s", result.ExitCode, result.Stderr)
	}
}
