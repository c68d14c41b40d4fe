package status

import (
	"testing"

	"fleetgate.dev/fleetgate/pkg/internal/contract/stored"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

func TestMain(m *testing.M) {
	// The reconciler's compressor makes its channel at first use, which must not tie it to one test's synctest bubble.
	stored.Weight(&record.Record{Route: &record.Route{}})
	m.Run()
}
