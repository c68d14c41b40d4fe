// Package shell runs commands as a user would type them, among them those of the docs as they stand.
package shell

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Shell is a user's shell in a folder like the checkout, with helm, kubectl and fleetgate in PATH.
type Shell struct {
	// Dir is the working directory. What commands write there stays out of the checkout.
	Dir string

	t   *testing.T
	bin string
	env []string
}

// New returns a shell whose current context is that of a kubeconfig.
func New(t *testing.T, kubeconfig string) *Shell {
	home := t.TempDir()
	s := &Shell{Dir: t.TempDir(), t: t, bin: t.TempDir()}
	s.env = []string{
		"PATH=" + s.bin + ":" + os.Getenv("PATH"), "KUBECONFIG=" + kubeconfig, "KUBECACHEDIR=" + home, "KUBERC=off",
		"HELM_CACHE_HOME=" + home, "HELM_CONFIG_HOME=" + home, "HELM_DATA_HOME=" + home,
	}
	fleet.DependOn("docs", "hack/chart")
	for _, name := range []string{"Makefile", "go.mod", "go.sum", "apis", "cmd", "docs", "hack", "pkg"} {
		expect.Must(t, os.Symlink(filepath.Join(fleet.Root(), name), filepath.Join(s.Dir, name)))
	}
	s.Install(fleet.Tool("helm"))
	s.Install(fleet.Asset("kubectl"))
	fleetgate, err := fleet.Binary()
	expect.Must(t, err)
	expect.Must(t, os.Symlink(fleetgate, filepath.Join(s.bin, "fleetgate")))
	return s
}

// Install puts a program in PATH. It takes the results of fleet.Tool or fleet.Asset.
func (s *Shell) Install(program string, err error) {
	s.t.Helper()
	expect.Must(s.t, err)
	expect.Must(s.t, os.Symlink(program, filepath.Join(s.bin, filepath.Base(program))))
}

// With returns a shell in the same folder that has further variables, each as NAME=VALUE.
func (s *Shell) With(variables ...string) *Shell {
	other := *s
	other.env = slices.Concat(s.env, variables)
	return &other
}

// Try runs a script, which stops at the first command that fails, and returns what it printed. It also works while
// the test cleans up.
func (s *Shell) Try(script string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute)
	defer cancel()
	command := fleet.Command(ctx, "bash", "-euo", "pipefail", "-c", script)
	command.Dir, command.Env = s.Dir, append(command.Env, s.env...)
	result, err := fleet.Run(command)
	return result.Stdout, err
}

// Run runs a script, which must succeed and print each of the texts.
func (s *Shell) Run(script string, texts ...string) string {
	s.t.Helper()
	output, err := s.Try(script)
	if err != nil {
		s.t.Fatalf("%v\n%s", err, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			s.t.Fatalf("%s\ndid not print %q:\n%s", script, text, output)
		}
	}
	return output
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// Documented returns the shell blocks between a heading of a page in docs/ and the next heading. There must be that many.
func Documented(t *testing.T, page, heading string, count int) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(fleet.Root(), "docs", page))
	expect.Must(t, err)
	_, section, _ := strings.Cut(string(text), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var blocks []string
	for _, match := range shellBlock.FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, strings.TrimSpace(match[1]))
	}
	if len(blocks) != count {
		t.Fatalf("the section %s of %s has %d shell blocks, and this test knows of %d", heading, page, len(blocks), count)
	}
	return blocks
}
