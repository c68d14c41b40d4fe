package fanin

import (
	"context"
	"errors"
	"fmt"

	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// translate brings c.output up to date. If a Secret that was never read cannot be fetched, the output stays as it is;
// one that was read before keeps its last content.
func (c *cluster) translate(ctx context.Context) error {
	c.feed(c.changes.take())
	c.core.SetGatewayAPIVersion(c.member.GatewayAPIVersion())
	c.heldBack = true
	for {
		fetchErr := c.references.fetch(ctx, c.member.GetAPIReader(), c.core)
		output, err := c.core.Reconcile()
		if err != nil {
			return errors.Join(fetchErr, fmt.Errorf("translate: %w", err))
		}
		grew := c.references.follow(output, c.core, c.changes)
		if c.watchNodes(output) {
			c.feed(c.changes.take())
			grew = true
		}
		if grew && fetchErr == nil {
			continue
		}
		if c.references.complete() {
			c.adopt(output)
		}
		return fetchErr
	}
}

func (c *cluster) feed(changed batch) {
	for _, change := range changed.objects {
		if change.deleted {
			c.core.Delete(change.object)
		} else {
			c.core.Upsert(change.object)
		}
	}
	for ref, version := range changed.versions {
		c.references.changed(ref, version)
	}
	for key, message := range changed.faults {
		c.feedFault(key, message)
	}
	for proxy := range changed.damaged {
		c.proxies.of(proxy).published = nil
	}
}

func (c *cluster) adopt(output reconciler.Output) {
	c.heldBack = false
	var before reconciler.Output
	if last := c.output.Swap(&output); last != nil {
		before = *last
	}
	c.metrics.countNotices(before, output)
}
