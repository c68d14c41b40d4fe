package endpoint

import (
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// checkNotSuspended returns why nothing may be written to the request's cluster, or nil.
func (r *request) checkNotSuspended() error {
	var member v1alpha1.MemberCluster
	if err := r.Hub.Get(r.ctx, client.ObjectKey{Name: r.cluster}, &member); err != nil {
		return fmt.Errorf("cannot tell whether cluster %s is suspended: %w", r.cluster, err)
	}
	if member.Spec.Suspend {
		return fmt.Errorf("cluster %s is suspended, and is read-only until the hub's admin clears spec.suspend of its MemberCluster", r.cluster)
	}
	return nil
}
