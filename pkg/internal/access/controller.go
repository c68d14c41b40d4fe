// Package access keeps each Tenant's ServiceAccounts, Roles and bindings in the members that it selects.
//
// A workspace acts in a member as one of these accounts, so the member's own RBAC bounds what a tenant can do there.
package access

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/internal/apply"
	"fleetgate.dev/fleetgate/pkg/internal/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/notify"
	"fleetgate.dev/fleetgate/pkg/registry"
)

// Controller serves every member.
type Controller struct {
	Hub cache.Cache
	// Board gets the state of each Tenant.
	Board *apply.Board
}

// Run keeps one member in step until ctx ends. The caller must hold that member's Lease.
func (c *Controller) Run(ctx context.Context, member *registry.Member) {
	if err := c.run(ctx, member); err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot keep the tenants' RBAC")
	}
}

func (c *Controller) run(ctx context.Context, member *registry.Member) error {
	inputs, results := notify.NewSignal(), notify.NewSignal()
	applier, err := apply.New(ctx, member, apply.Options{Family: "tenant", Changed: results.Raise})
	if err != nil {
		return err
	}
	defer applier.Wait()
	err = apply.FollowHub(ctx, c.Hub, inputs, &v1alpha1.MemberCluster{}, &v1alpha1.Tenant{}, &v1alpha1.APIExport{}, &v1alpha1.APIResourceSchema{})
	if err != nil {
		return err
	}
	namespaces := member.Informer(kinds.Namespace.GroupKind())
	namespaces.Subscribe(ctx, func(_, _ client.Object) { inputs.Raise() })

	post := c.Board.Poster(ctx, member.Name())
	var current plan
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-results:
		case <-inputs:
			if next, listed, err := c.plan(ctx, member.Name(), namespaces.List()); err != nil && ctx.Err() == nil {
				log.FromContext(ctx).Error(err, "Cannot read the tenants")
			} else if listed {
				current = next
				applier.Want(current.sets)
			}
		}
		if outcome, complete := applier.Results(); complete {
			post(current.states(outcome))
		}
	}
}

func (c *Controller) plan(ctx context.Context, cluster string, namespaces []client.Object) (_ plan, listed bool, _ error) {
	labels, listed, err := apply.ClusterLabels(ctx, c.Hub, cluster)
	if !listed {
		return plan{}, false, err
	}
	view, err := Read(ctx, c.Hub)
	if err != nil {
		return plan{}, false, err
	}
	return newPlan(view, labels, namespaces), true, nil
}
