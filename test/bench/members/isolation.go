package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

const usualSamples = 30

// isolation measures the quiet member's latency, first alone and then while the busy one takes its burst. The creation
// itself is timed too, as a measure of how much the burst slows the machine down without fleetgate's part in it.
func (b *bench) isolation(ctx context.Context) error {
	usual, err := b.sample(ctx, "usual", func(taken int) bool { return taken == usualSamples })
	if err != nil {
		return err
	}
	log.Printf("creating %d routes in one member", b.burst)
	var routes []client.Object
	for i := range b.burst {
		routes = append(routes, route(busyNamespace, fmt.Sprint("burst-", i), fmt.Sprint("app-", i%b.routes)))
	}
	created := make(chan error, 1)
	go func() { created <- createAll(ctx, b.many, routes) }()
	loaded, err := b.sample(ctx, "loaded", func(taken int) bool { return taken > 0 && len(created) > 0 })
	if err := errors.Join(err, <-created); err != nil {
		return err
	}
	compare := func(figure, target string, usual, loaded []time.Duration) {
		before, during := median(usual), median(loaded)
		row(figure, target, "%.0f and %.0f ms: %.1f x", before, during, during/before)
	}
	compare(fmt.Sprintf("Create to status, alone and while another member takes %d routes", b.burst), "2 x", usual.status, loaded.status)
	compare("Of that, the API server's answer to the create", "", usual.create, loaded.create)
	return nil
}

type latencies struct{ create, status []time.Duration }

// sample adds routes to the quiet member, one at a time, until there are enough.
func (b *bench) sample(ctx context.Context, prefix string, enough func(taken int) bool) (taken latencies, err error) {
	events, err := b.hub.Client.Watch(ctx, &gatewayv1.HTTPRouteList{}, &client.ListOptions{
		Namespace: commonNamespace, Raw: &metav1.ListOptions{TimeoutSeconds: new(int64(waitLimit.Seconds()))},
	})
	if err != nil {
		return taken, err
	}
	defer events.Stop()
	for !enough(len(taken.status)) {
		time.Sleep(250 * time.Millisecond)
		added, began := route(commonNamespace, fmt.Sprint(prefix, "-", len(taken.status)), "app-0"), time.Now()
		if err := b.hub.Client.Create(ctx, added); err != nil {
			return taken, err
		}
		taken.create = append(taken.create, time.Since(began))
		for done := false; !done; {
			seen, ok := (<-events.ResultChan()).Object.(*gatewayv1.HTTPRoute)
			if !ok {
				return taken, errors.New("the benchmark's own watch ended")
			}
			done = seen.Name == added.Name && len(seen.Status.Parents) > 0
		}
		taken.status = append(taken.status, time.Since(began))
	}
	return taken, nil
}

// median is in milliseconds.
func median(durations []time.Duration) float64 {
	return slices.Sorted(slices.Values(durations))[len(durations)/2].Seconds() * 1000
}
