package fanin

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	firstRetry   = 50 * time.Millisecond
	slowestRetry = 10 * time.Second
)

// backoff spaces the retries of one thing. The zero value is before the first failure.
type backoff struct{ delay time.Duration }

func (b *backoff) next() time.Duration {
	b.delay = min(max(2*b.delay, firstRetry), slowestRetry)
	return wait.Jitter(b.delay, 0.2)
}
