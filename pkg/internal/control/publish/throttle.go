package publish

import (
	"cmp"
	"fmt"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/utils/clock"
)

// DefaultBytesPerSecond adds at most 75 MiB to an etcd between two compactions, five minutes apart.
const DefaultBytesPerSecond = 256 << 10

const burstSeconds = 16

// ThrottledError says that nothing was written, because the member has taken too many bytes lately. The proxy's place
// in the queue is kept: publish its newest bundle after the wait.
type ThrottledError struct{ RetryAfter time.Duration }

func (e *ThrottledError) Error() string {
	return fmt.Sprintf("publishing is over its byte rate, and goes on in %s", e.RetryAfter.Round(time.Millisecond))
}

// throttle serves proxies in the order in which they ask, so that a busy one starves no other.
type throttle struct {
	limiter *rate.Limiter
	clock   clock.PassiveClock
}

// turn is a proxy's place in the queue.
type turn struct {
	at   time.Time
	paid int
}

func newThrottle(bytesPerSecond int, c clock.PassiveClock) throttle {
	if c == nil {
		c = clock.RealClock{}
	}
	bytesPerSecond = cmp.Or(bytesPerSecond, DefaultBytesPerSecond)
	return throttle{limiter: rate.NewLimiter(rate.Limit(bytesPerSecond), burstSeconds*bytesPerSecond), clock: c}
}

// check fails while a proxy's turn has not come.
func (t throttle) check(place *turn) error {
	if wait := place.at.Sub(t.clock.Now()); wait > 0 {
		return &ThrottledError{RetryAfter: wait}
	}
	return nil
}

// admit charges for a write. One that has waited for its turn goes ahead, even if it has grown meanwhile.
func (t throttle) admit(place *turn, bytes int) error {
	now, waited := t.clock.Now(), !place.at.IsZero()
	var wait time.Duration
	if owed := min(bytes-place.paid, t.limiter.Burst()); owed > 0 {
		wait = t.limiter.ReserveN(now, owed).DelayFrom(now)
	}
	if wait == 0 || waited {
		*place = turn{}
		return nil
	}
	*place = turn{at: now.Add(wait), paid: bytes}
	return &ThrottledError{RetryAfter: wait}
}

// refund gives back what a failed write was charged for and did not store, or its retries would use up the others' rate.
func (t throttle) refund(bytes, written int) {
	if unused := min(bytes, t.limiter.Burst()) - written; unused > 0 {
		t.limiter.ReserveN(t.clock.Now(), -unused)
	}
}
