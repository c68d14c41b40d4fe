package fanin

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

const fetchWorkers = 8

// references keeps a reconciler supplied with the Secrets and ConfigMaps that it reads, and with no others.
type references struct {
	followed reconciler.Output
	// versions holds the resourceVersion that each object was last fetched at, or "" if it did not exist.
	versions map[reconciler.ObjectRef]string
	// due are the objects to fetch.
	due map[reconciler.ObjectRef]bool
}

func newReferences() references {
	return references{versions: map[reconciler.ObjectRef]string{}, due: map[reconciler.ObjectRef]bool{}}
}

// follow takes note of what an Output reads, and reports whether that includes something new.
func (r *references) follow(output reconciler.Output, core *reconciler.Reconciler, watched *changes) (grew bool) {
	for ref, read := range output.ChangedReferences(r.followed) {
		watched.setReferenced(ref, read)
		if read {
			r.due[ref], grew = true, true
		} else {
			delete(r.due, ref)
			delete(r.versions, ref)
			core.Delete(emptyObject(ref))
		}
	}
	r.followed = output
	return grew
}

func (r *references) changed(ref reconciler.ObjectRef, version string) {
	if fetched, known := r.versions[ref]; known && fetched != version {
		r.due[ref] = true
	}
}

// complete reports whether every object has been fetched at least once.
func (r *references) complete() bool {
	for ref := range r.due {
		if _, known := r.versions[ref]; !known {
			return false
		}
	}
	return true
}

// fetch gives the reconciler each object that is due. Those that fail stay due.
func (r *references) fetch(ctx context.Context, reader client.Reader, core *reconciler.Reconciler) error {
	if len(r.due) == 0 {
		return nil
	}
	refs := slices.Collect(maps.Keys(r.due))
	fetched := make([]*objectChange, len(refs))
	var group errgroup.Group
	group.SetLimit(fetchWorkers)
	for i, ref := range refs {
		group.Go(func() (err error) {
			fetched[i], err = fetchOne(ctx, reader, ref)
			return err
		})
	}
	err := group.Wait()
	for i, change := range fetched {
		if change == nil {
			continue
		}
		if change.deleted {
			core.Delete(change.object)
		} else {
			core.Upsert(change.object)
		}
		r.versions[refs[i]] = change.object.GetResourceVersion()
		delete(r.due, refs[i])
	}
	return err
}

func fetchOne(ctx context.Context, reader client.Reader, ref reconciler.ObjectRef) (*objectChange, error) {
	// A reference is free text. One that no object could be named by would fail in the client, for ever.
	if !couldExist(ref) {
		return &objectChange{object: emptyObject(ref), deleted: true}, nil
	}
	object := emptyObject(ref)
	switch err := reader.Get(ctx, client.ObjectKeyFromObject(object), object); {
	case apierrors.IsNotFound(err):
		return &objectChange{object: emptyObject(ref), deleted: true}, nil
	case err != nil:
		return nil, fmt.Errorf("fetch %s: %w", ref, err)
	}
	object.SetManagedFields(nil)
	return &objectChange{object: object}, nil
}

func couldExist(ref reconciler.ObjectRef) bool {
	return len(validation.IsDNS1123Label(ref.Namespace)) == 0 && len(validation.IsDNS1123Subdomain(ref.Name)) == 0
}

func emptyObject(ref reconciler.ObjectRef) client.Object {
	kind := kinds.Secret
	if ref.Kind == kinds.ConfigMap.Name {
		kind = kinds.ConfigMap
	}
	object := kind.New()
	object.SetNamespace(ref.Namespace)
	object.SetName(ref.Name)
	return object
}
