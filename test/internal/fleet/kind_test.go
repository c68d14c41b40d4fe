package fleet

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
)

// fakeProgram puts in PATH a program that logs its arguments, answers by the shell's cases given, and runs nothing.
func fakeProgram(t *testing.T, name, cases string) (calls func() string) {
	dir := t.TempDir()
	script := "#!/bin/sh\necho \"$*\" >>\"$0.log\"\ncase \"$*\" in\n" + cases + "\nesac\n"
	expect.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() string {
		log, err := os.ReadFile(filepath.Join(dir, name+".log"))
		expect.Must(t, err)
		return string(log)
	}
}

func TestKindAcceptsTheClusterConfigAndPublishesOnLoopback(t *testing.T) {
	t.Setenv("FLEETGATE_TEST_BACKEND", "kind")
	calls := fakeProgram(t, "docker", `info*) echo '{}' ;; run*) exit 1 ;;`)
	if _, err := StartCluster(t.Context(), "east", Options{}); err == nil || !strings.Contains(err.Error(), "docker run") {
		t.Errorf("got %v", err)
	}
	if !regexp.MustCompile(`run --name fleetgate-east-\d+-control-plane .*--publish=127.0.0.1:\d+:6443`).MatchString(calls()) {
		t.Errorf("docker was asked:\n%s", calls())
	}
}

func TestE2EKindSaysWhatItNeedsWhereNoEngineCanRun(t *testing.T) {
	fakeProgram(t, "docker", `*) exit 1 ;;`)
	fakeProgram(t, "unshare", `*) exit 1 ;;`)
	result, _ := Run(Command(t.Context(), filepath.Join(Root(), "hack", "e2e-kind.sh")))
	if result.ExitCode != 1 || !strings.Contains(result.Stderr, "needs Docker") || strings.Contains(result.Stderr, "Building") {
		t.Errorf("exit code %d: %s", result.ExitCode, result.Stderr)
	}
}
