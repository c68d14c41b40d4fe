package translate

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/base/terminal"
)

// document is a file of the output. It also encodes as JSON.
type document interface {
	yaml() ([]byte, error)
}

type configDocument struct{ *dwara.Config }

func (d configDocument) yaml() ([]byte, error) { return d.Encode(), nil }

// yamlDocument is encoded already.
type yamlDocument []byte

func (d yamlDocument) yaml() ([]byte, error) { return d, nil }

func (d yamlDocument) MarshalJSON() ([]byte, error) { return yaml.YAMLToJSON(d) }

// MarshalJSON gives one object, from each document's path to its content.
func (f Folders) MarshalJSON() ([]byte, error) { return json.Marshal(f.documents()) }

// PrintYAML prints one mapping, from each document's path to its content as Write lays it out.
func (f Folders) PrintYAML(out io.Writer) error {
	buffered, documents := bufio.NewWriter(out), f.documents()
	for _, name := range slices.Sorted(maps.Keys(documents)) {
		content, err := documents[name].yaml()
		if err != nil {
			return err
		}
		fmt.Fprintf(buffered, "%s:\n", name)
		for line := range bytes.Lines(content) {
			fmt.Fprintf(buffered, "  %s", line)
		}
	}
	return buffered.Flush()
}

// PrintPaths lists the documents that Write puts below dir.
func (f Folders) PrintPaths(out io.Writer, dir string) error {
	buffered := bufio.NewWriter(out)
	for _, name := range slices.Sorted(maps.Keys(f.documents())) {
		fmt.Fprintln(buffered, terminal.Line(filepath.Join(dir, name)))
	}
	return buffered.Flush()
}
