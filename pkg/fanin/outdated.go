package fanin

import (
	"context"
	"time"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/contract/outdated"
	"fleetgate.dev/fleetgate/pkg/internal/control/publish"
)

const postTimeout = 10 * time.Second

// postOutdated tells the agents which bundles are behind, so that they stop trusting those pod addresses. It has a
// deadline of its own, since the writes that failed may have used up that of the pass.
func (c *cluster) postOutdated() error {
	list := c.outdated()
	if _, agentsRead := c.store.(*publish.Secrets); !agentsRead || list == "" && c.postedNone {
		return nil
	}
	ctx, cancel := context.WithTimeout(c.ctx, postTimeout)
	defer cancel()
	err := list.Post(ctx, c.member.GetAPIReader(), c.member.GetClient())
	c.postedNone = err == nil && list == ""
	return err
}

func (c *cluster) outdated() outdated.List {
	output := c.output.Load()
	if output == nil || c.heldBack {
		return outdated.All
	}
	var failing []bundle.Proxy
	for proxy, state := range c.proxies {
		if !state.failingSince.IsZero() && output.Bundle(proxy) != nil {
			failing = append(failing, proxy)
		}
	}
	return outdated.ListOf(failing)
}
