package fanin

import (
	"context"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// hubFeed passes the hub's objects on to the clusters: a MemberCluster to its own, and the others to all.
type hubFeed struct {
	// synced is closed once every kind has been listed. What was read stays if the hub goes away.
	synced chan struct{}

	mu          sync.Mutex
	shared      map[objectKey]client.Object
	members     map[string]client.Object
	subscribers map[*changes]string
}

func newHubFeed(hasHub bool) *hubFeed {
	feed := &hubFeed{
		synced: make(chan struct{}),
		shared: map[objectKey]client.Object{}, members: map[string]client.Object{}, subscribers: map[*changes]string{},
	}
	if !hasHub {
		close(feed.synced)
	}
	return feed
}

// watch starts the watches, trying for as long as the hub is away or lacks a kind.
func (f *hubFeed) watch(ctx context.Context, hub cache.Informers) {
	handler := toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { f.note(nil, object.(client.Object)) },
		UpdateFunc: func(old, current any) { f.note(old.(client.Object), current.(client.Object)) },
		DeleteFunc: func(object any) {
			if tombstone, ok := object.(toolscache.DeletedFinalStateUnknown); ok {
				object = tombstone.Obj
			}
			f.note(object.(client.Object), nil)
		},
	}
	var synced []toolscache.InformerSynced
	for _, kind := range []client.Object{&v1alpha1.MemberCluster{}, &v1alpha1.Tenant{}, &v1alpha1.GatewayConfig{}} {
		err := wait.PollUntilContextCancel(ctx, 2*time.Second, true, func(ctx context.Context) (bool, error) {
			informer, err := hub.GetInformer(ctx, kind, cache.BlockUntilSynced(false))
			if err != nil {
				log.FromContext(ctx).Error(err, "Nothing is published until the hub has been read once")
				return false, nil
			}
			registration, err := informer.AddEventHandler(handler)
			if err == nil {
				synced = append(synced, registration.HasSynced)
			}
			return true, err
		})
		if err != nil {
			return // The manager is stopping.
		}
	}
	if toolscache.WaitForCacheSync(ctx.Done(), synced...) {
		close(f.synced)
	}
}

func (f *hubFeed) note(old, current client.Object) {
	if onlyStatusChanged(old, current) {
		return
	}
	object := current
	if current == nil {
		object = old
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	_, isMember := object.(*v1alpha1.MemberCluster)
	switch key := (objectKey{kind: reflect.TypeOf(object), name: object.GetName()}); {
	case isMember && current == nil:
		// The cluster is about to be let go, and must not be served without its labels in the meantime.
		delete(f.members, key.name)
		return
	case isMember:
		f.members[key.name] = current
	case current == nil:
		delete(f.shared, key)
	default:
		f.shared[key] = current
	}
	for subscriber, cluster := range f.subscribers {
		if !isMember || cluster == object.GetName() {
			subscriber.object(old, current)
		}
	}
}

// subscribe notes the objects that concern a cluster, and their changes until the context ends.
func (f *hubFeed) subscribe(ctx context.Context, cluster string, subscriber *changes) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, object := range f.shared {
		subscriber.object(nil, object)
	}
	if member := f.members[cluster]; member != nil {
		subscriber.object(nil, member)
	}
	f.subscribers[subscriber] = cluster
	context.AfterFunc(ctx, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.subscribers, subscriber)
	})
}
