package agent

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fleetgate.dev/fleetgate/pkg/internal/contract/report"
	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
)

const (
	// reviewInterval is how often the loop looks again at what it could not finish.
	reviewInterval = time.Second
	// retryFactor is how many times longer a rejected bundle rests than it took to find out.
	retryFactor = 4
)

var errNoBundle = errors.New("no bundle has arrived")

// news is what the watchers last saw in the member.
type news struct {
	// bundle is the last one that could be read. fault says why it may not be the newest.
	bundle     *arrival
	fault      error
	leaseStale bool
}

// standing is what the loop last concluded.
type standing struct {
	serving *revision
	// unready says why serving is not wholly served.
	unready error
	// behind says why serving is not the newest bundle.
	behind    error
	confirmed report.Report
	// stopping is set at SIGTERM, and closed once the pod takes no more connections.
	stopping, closed bool
}

// loop decides which bundle to serve. Only its own goroutine uses it.
type loop struct {
	*agent
	// lastGood is the bundle to fall back on.
	lastGood *arrival
	// rejected is not tried again before retryAt.
	rejected    *arrival
	rejection   error
	retryAt     time.Time
	behindSince time.Time

	// written is the revision in the directory, and plan what the front door follows.
	written *revision
	plan    *doorplan.Plan
	// checked has the files whose dwara passed the routing checks, and open the sockets seen to listen.
	checked map[string]bool
	open    map[socket]bool
}

func (a *agent) newLoop() *loop {
	return &loop{agent: a, lastGood: a.loadSaved(), plan: &doorplan.Plan{}, checked: map[string]bool{}}
}

func (l *loop) run(ctx context.Context) {
	review := time.NewTicker(reviewInterval)
	defer review.Stop()
	for ctx.Err() == nil {
		heard, changed := l.news.watch()
		l.pass(ctx, heard)
		select {
		case <-changed:
		case <-review.C:
		case <-ctx.Done():
		}
	}
}

// pass serves the newest bundle if it can, and else the last good one.
func (l *loop) pass(ctx context.Context, heard news) {
	if heard.fault == nil && heard.bundle != nil && (heard.bundle != l.rejected || time.Now().After(l.retryAt)) {
		err := l.serveInMode(ctx, heard.bundle, heard.leaseStale)
		if ctx.Err() != nil || errors.Is(err, errSuperseded) {
			return
		}
		if l.rejection = err; err == nil {
			l.rejected = nil
			l.noteBehind(nil)
			return
		}
		l.rejected, l.retryAt = heard.bundle, time.Now().Add(retryFactor*l.ConfirmTimeout)
		if errors.Is(err, errUnreachable) {
			l.retryAt = time.Now()
		}
	}
	l.noteBehind(cmp.Or(heard.fault, l.rejection))
	l.fallBack(ctx, heard.leaseStale)
}

// fallBack serves the last good bundle, whose pod addresses nobody keeps fresh.
func (l *loop) fallBack(ctx context.Context, leaseStale bool) {
	if l.lastGood == nil {
		return
	}
	stale := leaseStale || !l.behindSince.IsZero() && time.Since(l.behindSince) >= l.StaleAfter
	if err := l.serveInMode(ctx, l.lastGood, stale); err != nil && ctx.Err() == nil && !errors.Is(err, errSuperseded) {
		l.Log.Error("Cannot serve the last good bundle", "err", err)
	}
}

func (l *loop) noteBehind(cause error) {
	switch before := l.standing.get().behind; {
	case sameText(before, cause):
		return
	case cause == nil:
		l.behindSince = time.Time{}
		l.Log.Info("The newest bundle is served again")
	default:
		l.behindSince = cmp.Or(l.behindSince, time.Now())
		l.Log.Error("The newest bundle is not served", "err", cause)
	}
	l.standing.update(func(s *standing) { s.behind = cause })
}

func sameText(a, b error) bool {
	return a == nil && b == nil || a != nil && b != nil && a.Error() == b.Error()
}
