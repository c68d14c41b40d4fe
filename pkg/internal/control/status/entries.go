package status

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// The most entries that the API takes, those of all controllers together.
const (
	maxParents   = 32
	maxAncestors = 16
)

// entry is what one controller says of a route's parent or a policy's ancestor.
type entry = gatewayv1.RouteParentStatus

func (m merge) route(status, want *gatewayv1.RouteStatus) {
	status.Parents = m.entries(status.Parents, ptr.Deref(want, gatewayv1.RouteStatus{}).Parents, maxParents)
}

func (m merge) policy(status, want *gatewayv1.PolicyStatus) {
	merged := m.entries(asEntries(status), asEntries(want), maxAncestors)
	status.Ancestors = make([]gatewayv1.PolicyAncestorStatus, len(merged))
	for i, e := range merged {
		status.Ancestors[i] = gatewayv1.PolicyAncestorStatus{AncestorRef: e.ParentRef, ControllerName: e.ControllerName, Conditions: e.Conditions}
	}
}

func asEntries(status *gatewayv1.PolicyStatus) []entry {
	var entries []entry
	for _, a := range ptr.Deref(status, gatewayv1.PolicyStatus{}).Ancestors {
		entries = append(entries, entry{ParentRef: a.AncestorRef, ControllerName: a.ControllerName, Conditions: a.Conditions})
	}
	return entries
}

// entries replaces our entries in place, and adds new ones while there is room. The result is never nil, because the
// API requires the list even when it is empty.
func (m merge) entries(have, want []entry, limit int) []entry {
	merged := make([]entry, 0, len(want))
	want = slices.Clone(want)
	for _, old := range have {
		if string(old.ControllerName) != m.controller {
			merged = append(merged, old)
		} else if i := slices.IndexFunc(want, func(e entry) bool { return sameParent(e.ParentRef, old.ParentRef) }); i >= 0 {
			merged = append(merged, m.entry(want[i], old.Conditions))
			want = slices.Delete(want, i, i+1)
		}
	}
	for _, wanted := range want {
		if len(merged) < limit {
			merged = append(merged, m.entry(wanted, nil))
		}
	}
	return merged
}

func (m merge) entry(want entry, old []metav1.Condition) entry {
	return entry{
		ParentRef:      defaulted(want.ParentRef),
		ControllerName: gatewayv1.GatewayController(m.controller),
		Conditions:     m.conditions(old, want.Conditions),
	}
}

// defaulted returns a reference as an API server stores it.
func defaulted(ref gatewayv1.ParentReference) gatewayv1.ParentReference {
	if ref.Group == nil {
		ref.Group = ptr.To[gatewayv1.Group](gatewayv1.GroupName)
	}
	if ref.Kind == nil {
		ref.Kind = ptr.To[gatewayv1.Kind]("Gateway")
	}
	return ref
}

func sameParent(a, b gatewayv1.ParentReference) bool {
	a, b = defaulted(a), defaulted(b)
	return a.Name == b.Name && *a.Group == *b.Group && *a.Kind == *b.Kind &&
		ptr.Equal(a.Namespace, b.Namespace) && ptr.Equal(a.SectionName, b.SectionName) && ptr.Equal(a.Port, b.Port)
}
