package reconciler

import (
	"cmp"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/gatewayapi"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/lower"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

// finishDraft takes a draft's setbacks out of it, and yields its records and its status.
func (s *state) finishDraft(t *task, source record.Source, d *draft) {
	setbacks := s.setbacks.Members(t, source)
	slices.SortFunc(setbacks, func(a, b setback) int {
		return cmp.Or(cmp.Compare(a.rule, b.rule), strings.Compare(a.why.Message, b.why.Message))
	})

	status := &Status{Object: ObjectRef(source), UID: d.uid, Generation: d.generation}
	verdicts := make([]gatewayapi.Verdict, len(d.parts))
	for i, p := range d.parts {
		var route *record.Route
		if route, verdicts[i] = p.after(setbacks); len(route.Rules) > 0 || len(route.KeyPairs) > 0 {
			s.putRecord(t, p.proxy, record.RouteKey(source), &record.Record{Route: route})
		}
		status.Proxies = append(status.Proxies, p.proxy)
	}
	if source.Kind == "Ingress" {
		s.reportIngress(t, status, d, verdicts)
	} else {
		s.reportRoute(t, status, d, verdicts)
	}
}

// after returns what is left of a part after its setbacks.
func (p *part) after(setbacks []setback) (*record.Route, gatewayapi.Verdict) {
	route, served := p.route, p.served
	verdict := gatewayapi.Verdict{Dropped: slices.Clip(p.dropped), Unresolved: p.unresolved, Notes: p.notes}
	for _, setback := range setbacks {
		if setback.proxy != p.proxy {
			continue
		}
		reduced := *route
		switch setback.loss {
		case lostRoute:
			verdict.Refusal, reduced.Rules = cmp.Or(verdict.Refusal, &setback.why), nil
		case lostRule:
			verdict.Dropped.Add(&setback.why)
			reduced.Rules = slices.DeleteFunc(slices.Clone(route.Rules), func(rule record.Rule) bool { return lower.NumberOf(rule) == setback.rule })
			served = slices.DeleteFunc(slices.Clone(served), func(number int) bool { return number == setback.rule })
		case lostTraffic:
			verdict.Outranked.Add(&setback.why)
		}
		route = &reduced
	}
	if len(served) == 0 {
		verdict.Refusal = cmp.Or(verdict.Refusal, verdict.Dropped.Summary())
	}
	return route, verdict
}

func (s *state) reportRoute(t *task, status *Status, d *draft, verdicts []gatewayapi.Verdict) {
	var findings gatewayapi.Findings
	var counted []place
	status.Route = &gatewayv1.RouteStatus{}
	for _, b := range d.bindings {
		verdict := verdicts[slices.Index(status.Proxies, b.proxy)]
		verdict.Refusal, verdict.Dropped = cmp.Or(b.refusal, verdict.Refusal), slices.Concat(verdict.Dropped, b.excluded)
		status.Route.Parents = append(status.Route.Parents, verdict.Status(b.ref, s.controller(), d.generation))
		verdict.Report(&findings)

		for _, listener := range b.listeners {
			if at := (place{proxy: b.proxy, listener: listener}); verdict.Refusal == nil && !slices.Contains(counted, at) {
				counted = append(counted, at)
				s.attached.Add(t, at, only{})
			}
		}
	}
	s.putStatus(t, status, findings)
}

func (s *state) reportIngress(t *task, status *Status, d *draft, verdicts []gatewayapi.Verdict) {
	findings := gatewayapi.Findings{Refused: slices.Clip(d.findings.Refused), Noted: slices.Clip(d.findings.Noted)}
	if d.ownsStatus {
		status.Ingress = ingressStatus(nil)
	}
	for i, p := range d.parts {
		findings.Refused.AddAll(verdicts[i].Dropped)
		for _, note := range verdicts[i].Notes {
			findings.Noted.Add(&table.Problem{Reason: "Approximated", Message: note.Message})
		}
		// An address would have DNS controllers point the hosts of a refused Ingress here.
		if p.givesAddresses && len(p.route.Rules) > 0 {
			status.Ingress = ingressStatus(s.addresses.Get(t, p.proxy))
		}
	}
	s.putStatus(t, status, findings)
}
