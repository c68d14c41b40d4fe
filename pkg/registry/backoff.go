package registry

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	firstRetry   = 200 * time.Millisecond
	slowestRetry = 5 * time.Second
)

// backoff spaces retries. Each is stretched by up to as much again, so that members which failed together part.
type backoff struct{ delay time.Duration }

func (b *backoff) next() time.Duration {
	b.delay = min(max(2*b.delay, firstRetry), slowestRetry)
	return wait.Jitter(b.delay, 1)
}

func (b *backoff) reset() { b.delay = 0 }
