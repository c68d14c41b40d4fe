package overview

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// verdict is what serve has made of an object.
type verdict struct {
	pending bool
	faults  []reconciler.Notice
}

// count goes through the objects that are ours. In a suspended member, it is no problem that some have to wait.
func (m *Member) count(live *snapshot, suspended bool) {
	m.Counts = &Counts{Proxies: len(slices.Collect(live.output.Bundles()))}
	for expected := range live.output.Statuses() {
		v := live.judge(expected)
		if v.pending && !suspended {
			m.note(expected.Object.String(), reasonPending, "its status does not yet describe its latest change")
		}
		for _, fault := range v.faults {
			m.note(expected.Object.String(), fault.Reason, fault.Message)
		}
		switch isRoute := expected.Object.Kind == kinds.Ingress.Name || expected.Route != nil && len(expected.Route.Parents) > 0; {
		case !isRoute:
		case v.pending:
			m.Counts.Pending++
		case len(v.faults) > 0:
			m.Counts.Refused++
		default:
			m.Counts.Accepted++
		}
	}
}

// judge goes by the conditions in the cluster, for the kinds that have them.
func (s *snapshot) judge(expected *reconciler.Status) (v verdict) {
	object := s.objects[expected.Object]
	conditions, has := s.ourConditions(object)
	if !has {
		v.faults = slices.DeleteFunc(slices.Clone(expected.Notices), func(notice reconciler.Notice) bool { return !notice.Refused })
		return v
	}
	if expected.Route != nil && len(expected.Route.Parents) == 0 || expected.Policy != nil && len(expected.Policy.Ancestors) == 0 {
		return v
	}
	if !slices.ContainsFunc(conditions, func(c metav1.Condition) bool { return c.ObservedGeneration == object.GetGeneration() }) {
		return verdict{pending: true}
	}
	for _, condition := range conditions {
		said := slices.ContainsFunc(v.faults, func(fault reconciler.Notice) bool { return fault.Message == condition.Message })
		if isFault(condition) && !said {
			v.faults = append(v.faults, reconciler.Notice{Reason: condition.Reason, Message: condition.Message})
		}
	}
	return v
}

func isFault(condition metav1.Condition) bool {
	switch condition.Type {
	case "Accepted", "ResolvedRefs", "Programmed":
		return condition.Status != metav1.ConditionTrue
	case "Conflicted", "PartiallyInvalid":
		return condition.Status == metav1.ConditionTrue
	}
	return false
}

func (s *snapshot) ourConditions(object kinds.Object) (conditions []metav1.Condition, has bool) {
	ofListener := func(name gatewayv1.SectionName, own []metav1.Condition) {
		for _, condition := range own {
			// A listener is not programmed for a cause that another condition gives.
			if condition.Message = "listener " + string(name) + ": " + condition.Message; condition.Type != "Programmed" {
				conditions = append(conditions, condition)
			}
		}
	}
	switch o := object.(type) {
	case *gatewayv1.GatewayClass:
		return o.Status.Conditions, true
	case *gatewayv1.Gateway:
		for _, listener := range o.Status.Listeners {
			ofListener(listener.Name, listener.Conditions)
		}
		return slices.Concat(o.Status.Conditions, conditions), true
	case *gatewayv1.ListenerSet:
		for _, listener := range o.Status.Listeners {
			ofListener(listener.Name, listener.Conditions)
		}
		return slices.Concat(o.Status.Conditions, conditions), true
	case *gatewayv1.BackendTLSPolicy:
		for _, ancestor := range o.Status.Ancestors {
			if string(ancestor.ControllerName) == s.controllerName {
				conditions = append(conditions, ancestor.Conditions...)
			}
		}
		return conditions, true
	}
	parents, isRoute := parentsOf(object)
	for _, parent := range parents {
		if string(parent.ControllerName) == s.controllerName {
			conditions = append(conditions, parent.Conditions...)
		}
	}
	return conditions, isRoute
}

func parentsOf(object kinds.Object) (parents []gatewayv1.RouteParentStatus, isRoute bool) {
	switch o := object.(type) {
	case *gatewayv1.HTTPRoute:
		return o.Status.Parents, true
	case *gatewayv1.GRPCRoute:
		return o.Status.Parents, true
	case *gatewayv1.TLSRoute:
		return o.Status.Parents, true
	case *gatewayv1.TCPRoute:
		return o.Status.Parents, true
	case *gatewayv1.UDPRoute:
		return o.Status.Parents, true
	}
	return nil, false
}
