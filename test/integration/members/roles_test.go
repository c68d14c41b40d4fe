package members_test

import (
	"slices"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestAMemberWithOlderRolesWorksAndNamesWhatWaitsForAJoin(t *testing.T) {
	w := newWorld(t)
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	role := &rbacv1.ClusterRole{}
	expect.Must(t, w.east.Client.Get(t.Context(), client.ObjectKey{Name: "fleetgate-member"}, role))
	role.Rules = slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.Resources, "poddisruptionbudgets") })
	expect.Must(t, w.east.Client.Update(t.Context(), role))

	w.serve()
	w.publishing("east")
	w.await("east", v1alpha1.ConditionJoinNeeded, "RolesOutdated", "run fleetgate join east again", "grants: Dataplanes")

	w.run(joinArgs("east", w.east.Kubeconfig)...)
	fleet.Eventually(t, func() error {
		left := meta.FindStatusCondition(w.publishing("east").Status.Conditions, v1alpha1.ConditionJoinNeeded)
		return expect.That(left == nil, "after the join, there is still %+v", left)
	})
}
