// Package limits keeps one tenant from using up the server.
package limits

import (
	"fmt"
	"sync"

	"golang.org/x/time/rate"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// Options are the limits. Each must be positive.
type Options struct {
	// Requests bounds the requests in progress, watches aside, of all tenants together.
	Requests int
	// TenantRequests and TenantWatches bound what one tenant has in progress.
	TenantRequests, TenantWatches int
	// TenantQPS bounds the requests that a tenant starts each second. It may save up five seconds' worth.
	TenantQPS int
}

// Limiter admits or refuses requests. It never queues them: clients retry after a 429.
type Limiter struct {
	options Options

	mu       sync.Mutex
	requests int
	tenants  map[string]*usage
}

type usage struct {
	requests, watches int
	rate              *rate.Limiter
}

// New returns a Limiter.
func New(options Options) *Limiter {
	return &Limiter{options: options, tenants: map[string]*usage{}}
}

// Admit counts a request until done is called, or refuses it with a 429.
func (l *Limiter) Admit(tenant string, watch bool) (done func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	used := l.usageOf(tenant)
	if cause := l.exceeded(used, watch); cause != "" {
		return nil, apierrors.NewTooManyRequests(fmt.Sprintf("tenant %s: %s; try again later", tenant, cause), 1)
	}
	l.count(used, watch, 1)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.count(used, watch, -1)
	}, nil
}

// Forget drops the state of a tenant that is gone.
func (l *Limiter) Forget(tenant string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.tenants, tenant)
}

func (l *Limiter) usageOf(tenant string) *usage {
	if l.tenants[tenant] == nil {
		l.tenants[tenant] = &usage{rate: rate.NewLimiter(rate.Limit(l.options.TenantQPS), 5*l.options.TenantQPS)}
	}
	return l.tenants[tenant]
}

func (l *Limiter) exceeded(used *usage, watch bool) string {
	switch {
	case watch && used.watches >= l.options.TenantWatches:
		return fmt.Sprintf("%d watches are open, which is the limit", used.watches)
	case !watch && used.requests >= l.options.TenantRequests:
		return fmt.Sprintf("%d requests are in progress, which is the limit", used.requests)
	case !watch && l.requests >= l.options.Requests && used.requests > 0:
		// A tenant's first request always fits, however many tenants are busy.
		return "the server is busy"
	case !used.rate.Allow():
		return fmt.Sprintf("the limit is %d requests a second", l.options.TenantQPS)
	default:
		return ""
	}
}

func (l *Limiter) count(used *usage, watch bool, delta int) {
	if watch {
		used.watches += delta
		return
	}
	used.requests += delta
	l.requests += delta
}
