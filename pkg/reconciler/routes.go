package reconciler

import (
	"slices"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/gatewayapi"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/lower"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
)

// attachment is a route's scopes on one proxy, through all its parentRefs.
type attachment struct {
	admission
	scopes []table.Scope
}

func (s *state) draftRoute(t *task, source record.Source, object kinds.Object) {
	route := gatewayapi.AsRoute(source, object)
	bindings, attachments := s.bind(t, route, object)
	if len(bindings) == 0 && !route.HasStatusOf(s.controller()) {
		return
	}
	d := &draft{uid: object.GetUID(), generation: object.GetGeneration(), bindings: bindings}
	for _, a := range attachments {
		a.scopes = lower.Distinct(a.scopes)
		d.parts = append(d.parts, inBothModes(a.proxy, func(proxy resolve.Proxy) *part {
			rules, unresolved := route.Rules(s.cluster.For(t), proxy)
			for i := range rules {
				rules[i].Scopes = a.scopes
			}
			made := s.newPart(t, a.admission, proxy.Mode, routeRank+table.Age(object), rules, nil)
			made.unresolved = unresolved
			return made
		}))
	}
	s.putDraft(t, source, d)
}

func (s *state) bind(t *task, route gatewayapi.Route, object kinds.Object) (bindings []binding, attachments []attachment) {
	resolver := s.cluster.For(t)
	for _, ref := range route.ParentRefs {
		source, isGatewayAPI := route.ParentSource(ref)
		parent := s.parents.Get(t, source)
		if parent == nil || !isGatewayAPI {
			continue
		}
		i := slices.IndexFunc(attachments, func(a attachment) bool { return a.proxy == parent.Proxy })
		if i < 0 {
			i, attachments = len(attachments), append(attachments, attachment{admission: newAdmission(resolver, route.Source, object, parent.Proxy)})
		}

		b := binding{ref: ref, proxy: parent.Proxy.Proxy}
		var scopes []table.Scope
		if scopes, b.refusal = route.Attach(resolver, parent, ref); b.refusal == nil {
			if scopes, b.excluded = attachments[i].admit(scopes); len(scopes) == 0 {
				b.refusal = b.excluded.Summary()
			}
		}
		for _, scope := range scopes {
			b.listeners = append(b.listeners, scope.Listener)
		}
		b.listeners = slices.Compact(b.listeners)
		bindings, attachments[i].scopes = append(bindings, b), append(attachments[i].scopes, scopes...)
	}
	return bindings, attachments
}
