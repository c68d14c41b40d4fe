package agent

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// minGarbage is what a proxy may allocate between two collections. Go's default ties that to the live heap, which for
// a small bundle means a collection every thousand requests.
const minGarbage = 16 << 20

// paceCollector keeps the garbage collector to minGarbage, unless GOGC is set.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	live, current := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, 100
	wait.UntilWithContext(ctx, func(context.Context) {
		metrics.Read(live)
		// Go takes no heap for smaller than 4 MiB.
		if percent := max(100, int(100*minGarbage/max(live[0].Value.Uint64(), 4<<20))); percent != current {
			current = percent
			debug.SetGCPercent(percent)
		}
	}, time.Second)
}
