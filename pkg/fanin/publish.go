package fanin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/control/publish"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// proxies holds each proxy that has a bundle in the store, or may have.
type proxies map[bundle.Proxy]*proxyState

type proxyState struct {
	// published is known to be in the store, at placement.
	published *bundle.Bundle
	placement reconciler.Placement
	// released is the latest Output whose statuses of this proxy may be written.
	released reconciler.Output

	failingSince time.Time
	// fault is what the proxy's status was told, at faultSince. faultShown says that the output has it.
	fault      string
	faultSince time.Time
	faultShown bool
}

func (p proxies) of(proxy bundle.Proxy) *proxyState {
	if p[proxy] == nil {
		p[proxy] = &proxyState{}
	}
	return p[proxy]
}

// publish stores the selected bundles that differ from what is stored, and then lets status follow.
func (c *cluster) publish(ctx context.Context, selected ComponentList) error {
	output := c.output.Load()
	if output == nil {
		return nil
	}
	var (
		failures    []error
		unpublished map[bundle.Proxy]reconciler.Output
		count       int
	)
	for b := range output.Bundles() {
		count++
		state, placement := c.proxies.of(b.Proxy()), output.Placement(b.Proxy())
		current := func() bool { return state.published == b && state.placement == placement }
		if !current() && selected.covers(b.Proxy()) {
			if err := c.publishOne(ctx, b, placement, state); err != nil {
				failures = append(failures, err)
			}
		}
		if !current() && !state.faultShown || placement.Managed && !c.nodes.fed {
			put(&unpublished, b.Proxy(), state.released)
		} else {
			state.released = *output
		}
	}
	c.metrics.proxies.Set(float64(count))
	c.metrics.failing.Set(float64(len(failures)))
	c.status.Update(*output, unpublished)
	for _, feed := range c.feeds {
		feed.offer(*output)
	}
	return errors.Join(append(failures, c.announceClassFaults(ctx))...)
}

func (c *cluster) publishOne(ctx context.Context, b *bundle.Bundle, placement reconciler.Placement, state *proxyState) error {
	err := c.store.Publish(ctx, b, placement)
	if throttled, ok := errors.AsType[*publish.ThrottledError](err); ok {
		c.wake(throttled.RetryAfter)
		return nil
	}
	c.metrics.publications.count(err)
	if err != nil {
		state.published = nil
		c.noteFailure(b.Proxy(), state, err)
		return err
	}
	c.clearFault(b.Proxy(), state)
	c.lastStored.Store(b.Proxy(), b)
	*state = proxyState{published: b, placement: placement, released: state.released}
	return nil
}

// prune removes the selected bundles whose proxies are gone, also those that went while the cluster was not led.
func (c *cluster) prune(ctx context.Context, selected ComponentList) error {
	output := c.output.Load()
	if output == nil {
		return nil
	}
	if !c.listed {
		stored, err := c.store.Stored(ctx)
		if err != nil {
			return fmt.Errorf("list the published bundles: %w", err)
		}
		for _, proxy := range stored {
			c.proxies.of(proxy)
		}
		c.listed = true
	}
	var failures []error
	for proxy, state := range c.proxies {
		if output.Bundle(proxy) != nil || !selected.covers(proxy) {
			continue
		}
		state.published = nil
		if err := c.store.Delete(ctx, proxy); err != nil {
			failures = append(failures, fmt.Errorf("remove the bundle of %s: %w", proxy, err))
			continue
		}
		c.clearFault(proxy, state)
		c.lastStored.Delete(proxy)
		delete(c.proxies, proxy)
	}
	return errors.Join(failures...)
}
