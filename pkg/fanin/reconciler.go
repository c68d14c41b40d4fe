package fanin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/control/hubfeed"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// ErrNotLed is the error for a cluster that no call of Lead is serving.
var ErrNotLed = errors.New("this replica does not serve the cluster")

// Options configure a ComponentReconciler. The zero value stores bundles in the members, with the default names.
type Options struct {
	// Reconciler configures the translation of each cluster.
	Reconciler reconciler.Options
	// Hub says that the manager's cluster is a hub, whose Tenants, GatewayConfigs, Dataplanes and MemberClusters are inputs.
	Hub bool
	// OutputDir, if set, receives dwara's files below a folder for each cluster, and no bundle is stored in a member.
	OutputDir string
	// Render configures those files.
	Render bundle.RenderOptions
}

// ComponentReconciler publishes the components of the clusters that it leads. It is safe for concurrent use.
type ComponentReconciler struct {
	options   Options
	followers []Follower
	// hub is nil without a hub.
	hub   *hubfeed.Feed
	queue *queue

	mu       sync.RWMutex
	clusters ClusterMap[*cluster]
}

// New returns a ComponentReconciler that leads no cluster. It runs its steps only when they are called, unless it is
// also set up with a manager.
func New(options Options) *ComponentReconciler {
	r := &ComponentReconciler{options: options, queue: &queue{}, clusters: ClusterMap[*cluster]{}}
	if options.Hub {
		r.hub = hubfeed.New(&v1alpha1.Tenant{}, &v1alpha1.GatewayConfig{}, &v1alpha1.Dataplane{})
	}
	return r
}

// Components returns the components that the latest PreReconcile of each cluster found, in a fixed order.
func (r *ComponentReconciler) Components() ComponentList {
	var components ComponentList
	led := r.led()
	for _, name := range led.Clusters() {
		if output := led[name].output.Load(); output != nil {
			for b := range output.Bundles() {
				components = append(components, Component{Cluster: name, Proxy: b.Proxy()})
			}
		}
	}
	return components
}

// PreReconcile translates what has changed in the clusters of the given components, or in all clusters.
func (r *ComponentReconciler) PreReconcile(ctx context.Context, components ...Component) ReconcileErrors {
	return r.each(ctx, components, func(c *cluster, ctx context.Context, _ ComponentList) error { return c.translate(ctx) })
}

// Reconcile publishes the bundles of the given components, or of all, as PreReconcile last found them. Their status
// is then written in the background.
func (r *ComponentReconciler) Reconcile(ctx context.Context, components ...Component) ReconcileErrors {
	return r.each(ctx, components, func(c *cluster, ctx context.Context, selected ComponentList) error {
		return c.publish(ctx, selected, toCompletion)
	})
}

// ReconcileDeletion removes the bundles of those of the given components, or of all, that no longer exist.
func (r *ComponentReconciler) ReconcileDeletion(ctx context.Context, components ...Component) ReconcileErrors {
	return r.each(ctx, components, func(c *cluster, ctx context.Context, selected ComponentList) error {
		return c.prune(ctx, selected, toCompletion)
	})
}

type step func(*cluster, context.Context, ComponentList) error

// each runs a step in the clusters of the components, side by side.
func (r *ComponentReconciler) each(ctx context.Context, components ComponentList, run step) ReconcileErrors {
	if len(components) == 0 {
		for name := range r.led() {
			components = append(components, Component{Cluster: name})
		}
	}
	var (
		mu       sync.Mutex
		failures ReconcileErrors
		group    sync.WaitGroup
	)
	groups := components.ByCluster()
	for name, selected := range groups {
		one := func() {
			if err := r.in(ctx, name, selected, run); err != nil {
				mu.Lock()
				defer mu.Unlock()
				if failures == nil {
					failures = ReconcileErrors{}
				}
				failures[name] = err
			}
		}
		if len(groups) == 1 {
			one()
		} else {
			group.Go(one)
		}
	}
	group.Wait()
	return failures
}

// in runs a step in one cluster, after any other that is running there, and no longer than the cluster is led.
func (r *ComponentReconciler) in(ctx context.Context, name string, selected ComponentList, run step) (err error) {
	c := r.cluster(name)
	if c == nil {
		return ErrNotLed
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-c.ctx.Done():
		return ErrNotLed
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.ctx.Err() != nil {
		return ErrNotLed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()
	defer c.survive(&err)
	if err = run(c, ctx, selected); err != nil && c.ctx.Err() != nil {
		return fmt.Errorf("%w: %w", ErrNotLed, err)
	}
	return err
}

func (r *ComponentReconciler) cluster(name string) *cluster {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.clusters[name]
}

func (r *ComponentReconciler) led() ClusterMap[*cluster] {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return maps.Clone(r.clusters)
}
