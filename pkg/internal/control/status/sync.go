package status

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

const (
	syncTimeout = 30 * time.Second
	// cacheLag is how long to wait for a write to show in the cache before trusting the cache again.
	cacheLag = time.Second
)

// sync brings one object's status and Events up to date.
func (w *Writer) sync(ctx context.Context, k key) (err error) {
	defer recovered(&err)
	object := w.cluster.Cached(k.kind, k.namespace, k.name)
	if object == nil {
		w.remember(k, memo{})
		return nil
	}
	output, known, due := w.lookUp(k)
	want := output.Status(k.ref())
	if !due || want != nil && (want.UID != object.GetUID() || want.Generation != object.GetGeneration()) {
		return nil // A later Update brings the object back.
	}
	defer func() { w.remember(k, known) }()

	version := object.GetResourceVersion()
	if version == known.before && version != known.after {
		known.before = ""
		w.queue.AddAfter(k, cacheLag)
		return nil
	}
	merged, differs := Merger{ControllerName: w.controller, Output: output, Now: metav1.Now().Rfc3339Copy()}.Merge(object)
	// What still differs after our own write is a field that the member's older CRD prunes.
	pruned := differs && version == known.after && want == known.want
	if !pruned {
		known = memo{announced: known.announced}
	}

	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	if differs && !pruned {
		var after string
		if after, err = w.cluster.UpdateStatus(ctx, merged, fieldManager(w.controller)); err != nil {
			return err
		}
		w.metrics.Writes.Inc()
		known.want, known.before, known.after = want, version, after
	} else if k.kind != kinds.Ingress {
		return nil // Conditions say all that Events do, so those are only for the moment of change.
	}
	if want != known.announced {
		known.announced, err = w.announce(ctx, object, want)
	}
	return err
}

// announce makes an Event of each refusal and, for an Ingress, which has no condition to hold it, of each
// approximation. It returns the status if there was anything to tell, and all of it is told.
func (w *Writer) announce(ctx context.Context, object kinds.Object, want *reconciler.Status) (announced *reconciler.Status, _ error) {
	if want == nil {
		return nil, nil
	}
	for _, notice := range want.Notices {
		if notice.Refused || kinds.Of(object) == kinds.Ingress {
			if err := w.cluster.Announce(ctx, object, notice); err != nil {
				return nil, err
			}
			announced = want
		}
	}
	return announced, nil
}
