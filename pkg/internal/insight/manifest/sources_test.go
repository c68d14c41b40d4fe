package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func namespace(name string) string {
	return `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "` + name + `"}}`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func TestLoadReadsFilesFoldersAndStdin(t *testing.T) {
	inFolderWith(t, map[string]string{
		"in/a.yaml":          "# first\n" + namespace("a"),
		"in/b.YML":           namespace("b"),
		"in/deep/c.json":     namespace("c"),
		"in/other.yaml":      "{apiVersion: apps/v1, kind: Deployment}\n---\n{apiVersion: apps/v1, kind: Deployment}",
		"in/README.md":       "not read",
		"in/.github/ci.yaml": "not read",
		"in/out/80.yaml":     "not read",
		"linked/d.yaml":      namespace("d"),
		"named.txt":          namespace("e"),
	})
	must(t, os.Symlink("../linked", "in/link"))
	must(t, os.Symlink("..", "in/deep/loop"))

	set, err := Load([]string{"in", "named.txt", "-"}, Options{Stdin: strings.NewReader(namespace("f")), Exclude: "in/out"})
	must(t, err)
	var places []string
	for _, object := range set.Objects {
		place, _ := set.Place(IDOf(object))
		places = append(places, place.String())
	}
	if diff := cmp.Diff([]string{"in/a.yaml:2", "in/b.YML:1", "in/deep/c.json:1", "in/link/d.yaml:1", "named.txt:1", "<stdin>:1"}, places); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(map[string]int{"Deployment.apps": 2}, set.Skipped); diff != "" {
		t.Error(diff)
	}
}

func TestLoadReportsEveryPathThatItCannotUse(t *testing.T) {
	inFolderWith(t, map[string]string{"in/a.yaml": namespace("a"), "in/b.yaml": namespace("a"), "huge.yaml": ""})
	must(t, os.Symlink("gone", "in/c.yaml"))
	must(t, os.Truncate("huge.yaml", maxInputBytes+1))

	_, err := Load([]string{"in", "missing.yaml", "huge.yaml"}, Options{})
	want := `in/b.yaml:1: Namespace a: given twice; the first is at in/a.yaml:1
in/c.yaml: no such file or directory
missing.yaml: no such file or directory
huge.yaml: the input is larger than 256 MiB`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func TestTheSizeLimitCoversAllInputTogether(t *testing.T) {
	inFolderWith(t, map[string]string{"a.yaml": "123456"})
	var events []string
	input := sources{
		Options: Options{Stdin: strings.NewReader("123456")},
		room:    10,
		found:   func(name string, _ []byte) { events = append(events, name) },
		failed:  func(name string, err error) { events = append(events, name+": "+err.Error()) },
	}
	for _, path := range []string{"a.yaml", "-", "a.yaml"} {
		input.read(path)
	}
	if diff := cmp.Diff([]string{"a.yaml", "<stdin>: " + errTooLarge.Error()}, events); diff != "" {
		t.Error(diff)
	}
}
