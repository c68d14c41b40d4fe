package fanin

import (
	"cmp"
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

const (
	// fetchWait is how long a pass waits for new references before it goes on without them.
	fetchWait = 2 * time.Second
	// firstFetchWait applies at the start of a term, and anew after each answer. To go on then would take away a
	// certificate that is being served.
	firstFetchWait = 15 * time.Second
	// maxUnlisted is how many new references that the watch has not seen are asked for anyway, in case the watch lags.
	maxUnlisted = 32
)

var errNoAnswer = errors.New("the API server has not answered yet")

// references keeps a reconciler supplied with the Secrets and ConfigMaps that it reads, and with no others.
type references struct {
	core    *reconciler.Reconciler
	fetcher *fetcher
	// listed reports whether the watch of metadata has seen an object.
	listed func(reconciler.ObjectRef) bool
	// stale is told of an object whose change cannot be fetched.
	stale func(reconciler.ObjectRef, error)

	// published is set until the first translation of a term has had all its references.
	published *publishedCertificates

	followed reconciler.Output
	// read holds the objects that have been fetched, or found not to exist.
	read map[reconciler.ObjectRef]bool
	// awaited holds the objects of which the reconciler has been told nothing yet, each with its last failure or nil.
	awaited map[reconciler.ObjectRef]error
}

func (c *cluster) newReferences() *references {
	return &references{
		core: c.core, fetcher: newFetcher(c.ctx, c.member.GetAPIReader(), c.changes.wake), listed: c.isListed, stale: c.announceStale,
		published: &publishedCertificates{reader: c.member.GetAPIReader()},
		read:      map[reconciler.ObjectRef]bool{}, awaited: map[reconciler.ObjectRef]error{},
	}
}

// follow starts to fetch what an Output newly reads, and reports whether there is any.
func (r *references) follow(output reconciler.Output, watched *changes) (grew bool) {
	unlisted := 0
	for ref, wanted := range output.ChangedReferences(r.followed) {
		watched.setReferenced(ref, wanted)
		if !wanted {
			r.forget(ref)
			continue
		}
		// A reference is free text. One that no object could be named by would fail in the client, for ever.
		ask := couldExist(ref)
		if ask && !r.listed(ref) {
			unlisted++
			ask = unlisted <= maxUnlisted
		}
		if ask {
			r.awaited[ref], grew = nil, true
			r.fetcher.start(ref)
		} else {
			r.read[ref] = true
		}
	}
	r.followed = output
	return grew
}

func (r *references) forget(ref reconciler.ObjectRef) {
	r.fetcher.cancel(ref)
	delete(r.read, ref)
	delete(r.awaited, ref)
	r.core.Delete(emptyObject(ref))
}

// supply gives the reconciler what has been fetched, and waits for the new references. Those that are forbidden, or
// that fail for longer than the wait, it gives as empty objects that name the cause.
func (r *references) supply(ctx context.Context, first bool) error {
	wait := fetchWait
	if first {
		wait = firstFetchWait
	} else {
		r.published = nil
	}
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for {
		before := len(r.awaited)
		for ref, result := range r.fetcher.take() {
			r.accept(ctx, ref, result)
		}
		if len(r.awaited) == 0 {
			return nil
		}
		if first && len(r.awaited) < before {
			timeout.Reset(wait)
		}
		select {
		case <-r.fetcher.arrived:
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout.C:
			for ref, err := range r.awaited {
				r.giveUp(ctx, ref, cmp.Or(err, errNoAnswer))
			}
		}
	}
}

func (r *references) accept(ctx context.Context, ref reconciler.ObjectRef, result fetchResult) {
	_, awaited := r.awaited[ref]
	switch {
	case result.err == nil:
		r.read[ref] = true
		delete(r.awaited, ref)
		if result.object == nil {
			r.core.Delete(emptyObject(ref))
		} else {
			r.core.Upsert(result.object)
		}
	case r.read[ref]:
		r.stale(ref, result.err)
	case awaited && !apierrors.IsForbidden(result.err):
		r.awaited[ref] = result.err
	default:
		r.giveUp(ctx, ref, result.err)
	}
}

func (r *references) giveUp(ctx context.Context, ref reconciler.ObjectRef, cause error) {
	delete(r.awaited, ref)
	if r.published != nil {
		if object := r.published.recall(ctx, r.followed, ref); object != nil {
			r.read[ref] = true
			r.core.Upsert(object)
			r.stale(ref, cause)
			return
		}
	}
	r.core.Upsert(kindOf(ref).Unfetched(ref.Namespace, ref.Name, cause))
}

func couldExist(ref reconciler.ObjectRef) bool {
	return len(validation.IsDNS1123Label(ref.Namespace)) == 0 && len(validation.IsDNS1123Subdomain(ref.Name)) == 0
}

func kindOf(ref reconciler.ObjectRef) *kinds.Kind {
	if ref.Kind == kinds.ConfigMap.Name {
		return kinds.ConfigMap
	}
	return kinds.Secret
}

func emptyObject(ref reconciler.ObjectRef) client.Object {
	object := kindOf(ref).New()
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	return object
}
