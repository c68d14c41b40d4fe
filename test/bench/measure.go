package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/usage"
)

const (
	runLimit      = 30 * time.Minute
	churnInterval = 500 * time.Millisecond
	// pause lets one change's work end before the next change, so that none is coalesced with another.
	pause = 100 * time.Millisecond
)

type figures struct {
	coldStart, createToStatus, cpuPerRoute time.Duration
	churnCores                             float64
	peakBytes                              int

	// These are only for a controller that publishes.
	overtake       time.Duration
	overtaken      int
	bytesPerChange int
}

type contender struct {
	name      string
	command   []string
	publishes bool
	profiler  *profiler
	figures   *figures
}

// trial is one run of a contender.
type trial struct {
	contender
	settings
	cluster  *fleet.Cluster
	observer *observer
	process  *fleet.Process
	began    time.Time
}

func (c contender) measure(ctx context.Context, cluster *fleet.Cluster, s settings) (err error) {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	t := trial{contender: c, settings: s, cluster: cluster}
	if t.observer, err = observe(ctx, cluster); err != nil {
		return err
	}
	t.began = time.Now()
	if t.process, err = fleet.StartProcess(fleet.Command(context.Background(), c.command[0], c.command[1:]...)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.process.Stop()) }()
	go func() {
		<-t.process.Done()
		cancel()
	}()
	for _, phase := range []func(context.Context) error{t.coldStart, t.addRoutes, t.churnEndpoints} {
		if err := phase(ctx); err != nil {
			return fmt.Errorf("%w\n%s", err, t.process.Output())
		}
		time.Sleep(time.Second)
	}
	c.figures.peakBytes, err = usage.PeakMemory(t.process.PID())
	return errors.Join(err, c.profiler.save(ctx, "heap", "heap?gc=1"))
}

func (t *trial) coldStart(ctx context.Context) error {
	before, err := t.observer.await(ctx, func(p progress) bool { return p.accepted >= max(1, t.routes/10) })
	if err != nil {
		return err
	}
	defer t.profiler.cpu(ctx, "cold", 5*time.Second)()
	changed := time.Now()
	if err := t.cluster.Client.Update(ctx, slice(0, 1)); err != nil {
		return err
	}
	if t.publishes {
		after, err := t.observer.await(ctx, func(p progress) bool { return p.secretWrites > before.secretWrites })
		if err != nil {
			return err
		}
		t.figures.overtake, t.figures.overtaken = time.Since(changed), t.routes-after.accepted
	}
	_, err = t.observer.await(ctx, func(p progress) bool { return p.accepted == t.routes })
	t.figures.coldStart = time.Since(t.began)
	return err
}

func (t *trial) addRoutes(ctx context.Context) error {
	defer t.profiler.cpu(ctx, "add", time.Duration(t.added)*pause)()
	var latencies []time.Duration
	spent, err := usage.CPUDuring(t.process.PID(), func() error {
		for i := t.routes; i < t.routes+t.added; i++ {
			began := time.Now()
			if err := t.cluster.Client.Create(ctx, route(i)); err != nil {
				return err
			}
			if _, err := t.observer.await(ctx, func(p progress) bool { return p.accepted > i }); err != nil {
				return err
			}
			latencies = append(latencies, time.Since(began))
			time.Sleep(pause)
		}
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(latencies)
	t.figures.createToStatus, t.figures.cpuPerRoute = latencies[len(latencies)/2], spent/time.Duration(t.added)
	return nil
}

func (t *trial) churnEndpoints(ctx context.Context) error {
	defer t.profiler.cpu(ctx, "churn", t.churn)()
	began := time.Now()
	ticker := time.NewTicker(churnInterval)
	defer ticker.Stop()
	spent, err := usage.CPUDuring(t.process.PID(), func() error {
		for change := range int(t.churn / churnInterval) {
			before := t.observer.now()
			// A large prime spreads the changes over the Services, and so over the bundle's shards.
			if err := t.cluster.Client.Update(ctx, slice(change*7919%t.routes, 2+change)); err != nil {
				return err
			}
			if _, err := t.observer.await(ctx, func(p progress) bool { return !t.publishes || p.secretWrites > before.secretWrites }); err != nil {
				return err
			}
			<-ticker.C
			t.figures.bytesPerChange = max(t.figures.bytesPerChange, t.observer.now().secretBytes-before.secretBytes)
		}
		return nil
	})
	t.figures.churnCores = spent.Seconds() / time.Since(began).Seconds()
	return err
}
