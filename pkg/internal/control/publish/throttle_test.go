package publish

import (
	"testing"
	"time"

	clocktesting "k8s.io/utils/clock/testing"
)

func TestFailedWritesUseUpNobodysRate(t *testing.T) {
	const rate = 1000
	limit := newThrottle(rate, clocktesting.NewFakeClock(time.Now()))
	for range 3 {
		if err := limit.admit(&turn{}, 100*rate); err != nil {
			t.Fatal(err)
		}
		limit.refund(100*rate, 0)
	}
	if first, second := limit.admit(&turn{}, burstSeconds*rate), limit.admit(&turn{}, rate); first != nil || second == nil {
		t.Errorf("a whole burst gives %v, and more gives %v", first, second)
	}
}
