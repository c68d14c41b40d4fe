package limits

import (
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// fill admits requests until one is refused.
func fill(t *testing.T, limiter *Limiter, tenant string, watch bool) (admitted []func()) {
	t.Helper()
	for range 1000 {
		done, err := limiter.Admit(tenant, watch)
		if _, retry := apierrors.SuggestsClientDelay(err); apierrors.IsTooManyRequests(err) && retry {
			return admitted
		} else if err != nil {
			t.Fatal(err)
		}
		admitted = append(admitted, done)
	}
	t.Fatal("nothing was refused")
	return nil
}

func TestBusyTenantsLeaveRoomForAnother(t *testing.T) {
	limiter := New(Options{Requests: 5, TenantRequests: 3, TenantWatches: 4, TenantQPS: 100})
	first := fill(t, limiter, "a", false)
	got := [...]int{len(first), len(fill(t, limiter, "b", false)), len(fill(t, limiter, "c", false)), len(fill(t, limiter, "a", true))}
	if got != [...]int{3, 2, 1, 4} {
		t.Errorf("admitted %v", got)
	}
	for _, done := range first {
		done()
	}
	if again := len(fill(t, limiter, "c", false)); again != 2 {
		t.Errorf("admitted %d after others finished", again)
	}
}

func TestRateIsPerTenant(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter := New(Options{Requests: 999, TenantRequests: 999, TenantWatches: 999, TenantQPS: 2})
		burst, other := len(fill(t, limiter, "a", false)), len(fill(t, limiter, "b", true))
		time.Sleep(time.Second)
		if refill := len(fill(t, limiter, "a", false)); burst != 10 || other != 10 || refill != 2 {
			t.Errorf("admitted %d, %d and %d", burst, other, refill)
		}
	})
}
