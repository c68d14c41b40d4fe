package overview

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// Hub is the hub's objects, but for the MemberClusters.
type Hub struct {
	tenants    v1alpha1.TenantList
	configs    v1alpha1.GatewayConfigList
	dataplanes v1alpha1.DataplaneList
	exports    v1alpha1.APIExportList
	schemas    v1alpha1.APIResourceSchemaList
}

// ReadHub lists them.
func ReadHub(ctx context.Context, reader client.Reader) (*Hub, error) {
	h := &Hub{}
	for _, list := range []client.ObjectList{&h.tenants, &h.configs, &h.dataplanes, &h.exports, &h.schemas} {
		if err := reader.List(ctx, list); err != nil && !meta.IsNoMatchError(err) {
			return nil, fmt.Errorf("read the hub: %w", err)
		}
	}
	return h, nil
}

// Report puts the rows together. The hub's own problems belong only in a report of the whole fleet.
func (h *Hub) Report(members []Member, whole bool) Report {
	report := Report{Members: members, Problems: []Problem{}}
	if whole {
		report.Problems = append(report.Problems, h.problems()...)
	}
	for _, member := range members {
		report.Problems = append(report.Problems, member.problems...)
	}
	report.Healthy = len(report.Problems) == 0
	return report
}

func (h *Hub) problems() (problems []Problem) {
	check := func(kind string, object metav1.ObjectMeta, conditions []metav1.Condition) {
		if reason, message := notReady(conditions); reason != "" {
			problems = append(problems, Problem{Object: kind + " " + object.Name, Reason: reason, Message: message})
		}
	}
	for _, o := range h.tenants.Items {
		check("Tenant", o.ObjectMeta, o.Status.Conditions)
	}
	for _, o := range h.configs.Items {
		check("GatewayConfig", o.ObjectMeta, o.Status.Conditions)
	}
	for _, o := range h.dataplanes.Items {
		check("Dataplane", o.ObjectMeta, o.Status.Conditions)
	}
	for _, o := range h.exports.Items {
		check("APIExport", o.ObjectMeta, o.Status.Conditions)
	}
	for _, o := range h.schemas.Items {
		check("APIResourceSchema", o.ObjectMeta, o.Status.Conditions)
	}
	return problems
}

// notReady returns no reason for an object that is ready.
func notReady(conditions []metav1.Condition) (reason, message string) {
	switch ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); {
	case ready == nil:
		return reasonPending, "it has no status yet; check that fleetgate serve is running"
	case ready.Status != metav1.ConditionTrue:
		return ready.Reason, ready.Message
	}
	return "", ""
}

func (h *Hub) noteRollout(member *Member) {
	for _, config := range h.configs.Items {
		for _, cluster := range config.Status.Clusters {
			if cluster.Name != member.Name {
				continue
			}
			if member.Rollout == "" || member.Rollout == string(v1alpha1.StateReady) {
				member.Rollout = string(cluster.State)
			}
			if cluster.State != v1alpha1.StateReady {
				member.note("GatewayConfig "+config.Name, string(cluster.State), cluster.Message)
			}
		}
	}
}
