package cli

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/script")

func TestMain(m *testing.M) {
	run := func() { os.Exit(Main()) }
	testscript.Main(m, map[string]func(){"fleetgate": run, "kubectl-fleetgate": run, "kubectl_complete-fleetgate": run})
}

func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../docs/examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("KUBECTL", filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(examples))
		},
	})
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, command := range newRootCommand().Commands() {
		if !command.Hidden && command.Example == "" {
			t.Errorf("%s has none", command.Name())
		}
	}
}
