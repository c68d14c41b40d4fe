package agent

import (
	"context"
	"errors"
	"time"

	"fleetgate.dev/fleetgate/pkg/internal/contract/report"
)

const (
	pollInterval = 25 * time.Millisecond
	// firstRewrite is how long dwara may serve another config before the file is written again. The wait then doubles.
	// It is longer than most reloads, since dwara compiles the file at each write.
	firstRewrite = 3 * time.Second
)

var errSuperseded = errors.New("a newer bundle came, and this one is not worth the wait")

// serve hands a bundle to dwara and the front door. An error means that dwara does not have it. Whatever else is
// amiss, such as a closed port, makes the agent unready and is looked at again by the next call.
func (l *loop) serve(ctx context.Context, source *arrival, clusterIPs bool) error {
	next, before := l.written, l.standing.get()
	if next == nil || next.source != source || next.clusterIPs != clusterIPs {
		var err error
		if next, err = l.builder.build(source, clusterIPs); err != nil {
			return err
		}
	} else if before.serving == next && before.unready == nil {
		return nil
	}

	// Until dwara has changed over, requests must carry what either config matches on.
	l.plan = l.plan.Anticipating(next.plan)
	_ = l.door.Follow(l.plan) // The ports are the old ones, whose faults are known.
	l.written = nil
	if err := next.writeTo(l.Dir); err != nil {
		return err
	}
	l.written = next
	if err := l.awaitLive(ctx, next, before.serving); err != nil {
		return err
	}

	unready := l.openUp(ctx, next, before)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	l.conclude(next, before, unready)
	return nil
}

// awaitLive waits until every dwara serves next. Once the pod serves, it passes over a dwara that has never answered,
// since nothing may have started it: that is a closed port, and no reason to hold back the others.
func (l *loop) awaitLive(ctx context.Context, next, serving *revision) error {
	newest := l.news.get().bundle
	for _, target := range next.processes {
		live := l.liveCheck(ctx, target)
		err := poll(ctx, l.ConfirmTimeout, func() error {
			switch err, superseded := live(), l.news.get().bundle != newest; {
			case err != nil && superseded && next.source == l.rejected:
				return errSuperseded
			case !errors.Is(err, errUnreachable) || l.checked[target.file]:
				return err
			case serving != nil:
				return nil
			case superseded:
				return errSuperseded
			default:
				return err
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// liveCheck returns a function that asks whether a dwara serves its config, and now and then writes the file again
// while it does not. dwara loads its config before it starts to watch, and never sees a write in between.
func (l *loop) liveCheck(ctx context.Context, target process) func() error {
	wait, written := firstRewrite, time.Now()
	return func() error {
		err := l.dwara.live(ctx, target)
		if errors.Is(err, errNotTaken) && time.Since(written) >= wait {
			wait, written = 2*wait, time.Now()
			if err := target.writeAgain(l.Dir); err != nil {
				l.Log.Warn("Cannot write the config again", "config", target.file, "err", err)
			}
		}
		return err
	}
}

// openUp checks the processes of a live revision and opens the front door. It returns what keeps the pod unready.
func (l *loop) openUp(ctx context.Context, next *revision, before standing) error {
	patience := l.ConfirmTimeout
	if before.serving != nil && before.unready != nil {
		patience = 0 // A lasting fault must not slow each bundle down.
	}
	var faults []error
	open, sound := map[socket]bool{}, true
	for _, target := range next.processes {
		err := poll(ctx, patience, l.liveCheck(ctx, target))
		if err == nil && !l.checked[target.file] {
			err = l.dwara.checkRouting(ctx, target)
			l.checked[target.file], sound = err == nil, sound && err == nil
		}
		for _, listener := range target.sockets {
			// Each socket is tried only until it answers, because a TCP listener passes the connection to a backend.
			if err == nil && !l.open[listener] {
				err = poll(ctx, patience, func() error { return l.dwara.listening(ctx, target, listener) })
			}
			open[listener] = err == nil
		}
		faults = append(faults, err)
	}
	l.open = open
	if sound || len(l.plan.Ports) > 0 {
		l.plan = next.plan
		faults = append(faults, l.door.Follow(l.plan))
	}
	return errors.Join(faults...)
}

func (l *loop) conclude(next *revision, before standing, unready error) {
	if sameText(unready, before.unready) {
		unready = before.unready
	} else if unready != nil {
		l.Log.Error("Not ready", "err", unready)
	}
	l.standing.update(func(s *standing) {
		s.serving, s.unready = next, unready
		if unready == nil && len(next.omitted) == 0 {
			s.confirmed = report.Report{Confirmed: true, Generation: next.source.Generation()}
		}
	})
	if next == before.serving {
		return
	}
	l.logChange(next, before.serving)
	if next.source != l.lastGood {
		l.lastGood = next.source
		if err := l.archive.save(next.source.Bundle); err != nil {
			l.Log.Error("Cannot keep a copy of the bundle", "err", err)
		}
	}
}

// logChange is silent on routes and endpoints, which change all the time.
func (l *loop) logChange(next, previous *revision) {
	if previous == nil || previous.source.Generation() != next.source.Generation() || previous.clusterIPs != next.clusterIPs {
		l.Log.Info("Serving", "generation", next.source.Generation(), "clusterIPs", next.clusterIPs)
		if len(next.omitted) > 0 {
			l.Log.Warn("This pod has no dwara for some configs, so it does not confirm this generation", "configs", next.omitted)
		}
	}
}

// poll tries at least once, and returns the last error when patience runs out.
func poll(ctx context.Context, patience time.Duration, try func() error) error {
	for deadline := time.Now().Add(patience); ; {
		err := try()
		if err == nil || errors.Is(err, errSuperseded) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
