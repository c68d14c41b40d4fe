package fanin

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/control/publish"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

const (
	faultSource = "publish"
	// faultPatience is how long a publication may fail for a passing cause before the proxy's status says so.
	faultPatience = 10 * time.Second
)

// noteFailure puts a failure in the proxy's status, unless it may be about to pass. A message stands for a while,
// because each new one causes a pass, and so the next failure.
func (c *cluster) noteFailure(w *write, state *proxyState) {
	now, proxy, err := time.Now(), w.proxy, w.err
	if state.failingSince.IsZero() {
		state.failingSince = w.began
	}
	due := lasting(err) || now.Sub(state.failingSince) >= faultPatience
	if message := "Cannot publish the bundle: " + err.Error(); due && message != state.fault && now.Sub(state.faultSince) >= faultPatience {
		state.fault, state.faultSince = message, now
		c.changes.setFault(proxy, faultSource, message)
	}
}

func (c *cluster) clearFault(proxy bundle.Proxy, state *proxyState) {
	if state.fault != "" {
		c.changes.setFault(proxy, faultSource, "")
	}
}

// lasting reports whether a failure to publish is likely to stay until somebody acts.
func lasting(err error) bool {
	_, clash := errors.AsType[*publish.ClashError](err)
	return clash || apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsRequestEntityTooLargeError(err)
}

func (c *cluster) feedFault(key faultKey, message string) {
	c.core.SetFault(key.proxy, key.source, message)
	if state := c.proxies[key.proxy]; state != nil && key.source == faultSource {
		state.faultShown = message != ""
	}
	if key.proxy.Kind == bundle.IngressClass {
		put(&c.classFaults, key, message)
	}
}

// announceClassFaults makes an Event of each new fault of an IngressClass, which has no status to show it in.
func (c *cluster) announceClassFaults(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	member := statusClient{c.member}
	for key, message := range c.classFaults {
		if class := member.Cached(kinds.IngressClass, "", key.proxy.Name); class != nil && message != "" {
			if err := member.Announce(ctx, class, reconciler.Notice{Refused: true, Reason: "NotProgrammed", Message: message}); err != nil {
				return err
			}
		}
		delete(c.classFaults, key)
	}
	return nil
}

// announceStale makes an Event on a Secret or ConfigMap that keeps its last content. No status shows that.
func (c *cluster) announceStale(ref reconciler.ObjectRef, cause error) {
	member, object := statusClient{c.member}, emptyObject(ref)
	if listed := member.Cached(kindOf(ref), ref.Namespace, ref.Name); listed != nil {
		object.SetUID(listed.GetUID())
	}
	notice := reconciler.Notice{Reason: "FetchFailed", Message: "Proxies keep its last content, because it cannot be fetched: " + cause.Error()}
	c.references.fetcher.workers.add(ref.Namespace, func() {
		ctx, cancel := context.WithTimeout(c.ctx, postTimeout)
		defer cancel()
		_ = member.Announce(ctx, object, notice) // The log has the cause too.
	})
}
