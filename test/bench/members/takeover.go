package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"
	"time"

	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// takeovers times one replica's taking over the members of another, which first stops cleanly and then is killed.
func (b *bench) takeovers(ctx context.Context) error {
	if err := b.joinMany(ctx, "shared", b.shared); err != nil {
		return err
	}
	survivor, err := b.serve(ctx)
	if err != nil {
		return err
	}
	for _, end := range []struct {
		how, target string
		do          func(*fleet.Server)
	}{
		{"stops cleanly", "3 s", func(s *fleet.Server) { _ = s.Stop() }}, // a bad stop shows in the time
		{"is killed", "20 s", func(s *fleet.Server) { s.Kill() }},
	} {
		log.Printf("measuring a replica that %s", end.how)
		took, err := b.takeover(ctx, survivor, end.do)
		if err != nil {
			return err
		}
		row(fmt.Sprintf("One of two replicas with %d members %s", b.shared, end.how), end.target, "%.1f s", took.Seconds())
	}
	return b.disband(ctx)
}

func (b *bench) takeover(ctx context.Context, survivor *fleet.Server, end func(*fleet.Server)) (time.Duration, error) {
	if err := awaitServed(ctx, b.shared, survivor); err != nil {
		return 0, err
	}
	doomed, err := b.serve(ctx)
	if err != nil {
		return 0, err
	}
	if err := awaitServed(ctx, b.shared, survivor, doomed); err != nil {
		return 0, err
	}
	began := time.Now()
	go end(doomed)
	err = poll(ctx, 100*time.Millisecond, func() (bool, error) {
		holders, err := alias.Holders(ctx, b.many)
		return len(holders) == b.shared && len(slices.Compact(slices.Sorted(maps.Values(holders)))) == 1, err
	})
	return time.Since(began), err
}
