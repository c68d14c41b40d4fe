// Package install tests the Helm chart with real Helm, and the commands of docs/install.md as they stand.
package install

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

func TestMain(m *testing.M) {
	_ = netns.Elevate() // The kubelet says so if it cannot make a namespace.
	fleet.Main(m)
}

// terminal is a user's shell in a folder like the checkout, with the programs in PATH and the hub as current context.
type terminal struct {
	*testing.T
	dir string
	env []string
}

func newTerminal(t *testing.T, kubeconfig string) *terminal {
	helm, err := fleet.Tool("helm")
	expect.Must(t, err)
	kubectl, err := fleet.Asset("kubectl")
	expect.Must(t, err)
	fleetgate, err := fleet.Binary()
	expect.Must(t, err)
	fleet.DependOn("docs", "hack/chart")
	dir := t.TempDir()
	for name, target := range map[string]string{
		"helm": helm, "kubectl": kubectl, "fleetgate": fleetgate,
		"hack": filepath.Join(fleet.Root(), "hack"), "docs": filepath.Join(fleet.Root(), "docs"),
	} {
		expect.Must(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	return &terminal{T: t, dir: dir, env: []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "HOME=" + dir, "KUBECONFIG=" + kubeconfig}}
}

func (s *terminal) try(script string) (string, error) {
	command := fleet.Command(s.Context(), "bash", "-euo", "pipefail", "-c", script)
	command.Dir, command.Env = s.dir, append(command.Env, s.env...)
	result, err := fleet.Run(command)
	return result.Stdout, err
}

// run runs a script, which must succeed and print each of the texts.
func (s *terminal) run(script string, texts ...string) string {
	s.Helper()
	output, err := s.try(script)
	if err != nil {
		s.Fatalf("%v\n%s", err, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			s.Fatalf("%s\ndid not print %q:\n%s", script, text, output)
		}
	}
	return output
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// documented returns the shell blocks of a section of docs/install.md, which must have that many.
func documented(t *testing.T, heading string, count int) []string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(fleet.Root(), "docs", "install.md"))
	expect.Must(t, err)
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var blocks []string
	for _, match := range shellBlock.FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) != count {
		t.Fatalf("the section %s has %d shell blocks, and this test knows of %d", heading, len(blocks), count)
	}
	return blocks
}
