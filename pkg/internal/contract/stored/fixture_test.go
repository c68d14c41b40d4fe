package stored

import (
	"os"
	"path/filepath"
	"testing"

	"fleetgate.dev/fleetgate/pkg/internal/contract/stored/storedtest"
)

// The parts under testdata are what clusters hold. Never rewrite them: a new format version gets a new folder.
func TestVersion1StillOpensAndCanBeUpdated(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata", "v1", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	s := newStore(t)
	s.head = read("head.zst")
	b, err := new(Reader).Read(s.head, func(name string) ([]byte, error) {
		s.shards[name] = read(name + ".zst")
		return s.shards[name], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := storedtest.Text(b.Records()); got != string(read("records.txt")) || len(s.shards) < 4 {
		t.Fatalf("%d shards hold:\n%s", len(s.shards), got)
	}

	s.restart()
	if s.write(b.Records()).Head != nil {
		t.Error("an upgrade rewrote the bundle")
	}
	set := b.Records()
	for i := range 150 {
		set = storedtest.WithEndpoints(set, i, 9)
	}
	s.write(set)
	s.expect(&Reader{}, set)
}
