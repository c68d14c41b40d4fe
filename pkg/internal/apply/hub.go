package apply

import (
	"context"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/internal/notify"
)

// FollowHub raises changed whenever an object of these kinds changes in more than its status, until ctx ends.
// It returns once they have synced, since an empty cache must not be taken for an empty hub. Its error is ctx's.
func FollowHub(ctx context.Context, hub cache.Cache, changed notify.Signal, examples ...client.Object) error {
	handler := toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(any) { changed.Raise() },
		DeleteFunc: func(any) { changed.Raise() },
		UpdateFunc: func(before, after any) {
			if differsBeyondStatus(before.(client.Object), after.(client.Object)) {
				changed.Raise()
			}
		},
	}
	for _, example := range examples {
		err := wait.PollUntilContextCancel(ctx, 2*time.Second, true, func(context.Context) (bool, error) {
			err := subscribe(ctx, hub, example, handler)
			if err != nil && ctx.Err() == nil {
				log.FromContext(ctx).V(1).Info("Waiting for the hub", "cause", err)
			}
			return err == nil, nil
		})
		if err != nil {
			return err
		}
	}
	changed.Raise()
	return nil
}

func subscribe(ctx context.Context, hub cache.Cache, example client.Object, handler toolscache.ResourceEventHandler) error {
	if !hub.WaitForCacheSync(ctx) {
		return ctx.Err()
	}
	informer, err := hub.GetInformer(ctx, example)
	if err != nil {
		return err
	}
	registration, err := informer.AddEventHandler(handler)
	if err == nil {
		context.AfterFunc(ctx, func() { _ = informer.RemoveEventHandler(registration) }) // It fails only for another's handle.
	}
	return err
}

func differsBeyondStatus(before, after client.Object) bool {
	return after.GetGeneration() == 0 || before.GetGeneration() != after.GetGeneration() ||
		before.GetUID() != after.GetUID() || !maps.Equal(before.GetLabels(), after.GetLabels())
}

// ClusterLabels returns what cluster selectors match. Nothing may be changed in a member that is not listed: one that
// is leaving, or one that was given with --member.
func ClusterLabels(ctx context.Context, hub client.Reader, cluster string) (labels map[string]string, listed bool, _ error) {
	var member v1alpha1.MemberCluster
	if err := hub.Get(ctx, client.ObjectKey{Name: cluster}, &member); err != nil {
		return nil, false, client.IgnoreNotFound(err)
	}
	return member.Labels, member.DeletionTimestamp == nil, nil
}
