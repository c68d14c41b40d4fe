package reconciler

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/lower"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
)

// A rank starts with one of these, so that an Ingress comes behind the routes of equal precedence.
const (
	routeRank   = "0"
	ingressRank = "1"
)

// draft is what a route or an Ingress comes to on its own, before other objects are taken into account.
type draft struct {
	uid        types.UID
	generation int64
	// bindings has an entry for each parentRef of a route that names a parent of ours.
	bindings []binding
	parts    []*part

	// These are an Ingress's.
	ownsStatus bool
	refused    table.Problems
}

type binding struct {
	ref       gatewayv1.ParentReference
	proxy     bundle.Proxy
	refusal   *table.Problem
	excluded  table.Problems
	listeners []string
}

// part is what a draft adds to one proxy.
type part struct {
	proxy          bundle.Proxy
	mode           table.Mode
	route          *record.Route
	served         []int
	costs          []ruleCost
	givesAddresses bool

	dropped, notes, unresolved table.Problems
	// warnings are about an Ingress's annotations and certificates.
	warnings table.Problems

	// other is the same part in the proxy's other mode, while that changes engine.
	other *part
}

func (d *draft) part(proxy bundle.Proxy) *part {
	if i := slices.IndexFunc(d.parts, func(p *part) bool { return p.proxy == proxy }); i >= 0 {
		return d.parts[i]
	}
	return nil
}

func (s *state) newPart(t *task, a admission, mode table.Mode, rank string, rules []table.Rule) *part {
	if a.refusal != nil {
		for i := range rules {
			rules[i].Fault, rules[i].UnknownGuard = a.refusal, true
		}
	}
	var lowered lower.Result
	if mode == table.Builtin {
		lowered = lower.ForBuiltin(rules, func() int { return s.levels.Get(t, a.proxy.Proxy) })
	} else {
		lowered = lower.ForDwara(rules, mode)
	}
	if a.refusal != nil {
		lowered.Dropped = table.Problems{*a.refusal}
	}
	return &part{
		proxy: a.proxy.Proxy,
		mode:  mode,
		route: &record.Route{
			Source: a.source, Rank: rank, Tenant: a.hosts.Tenant, Exempt: a.hosts.Exempt, Rules: lowered.Rules, Table: lowered.Table,
		},
		served:  lowered.Served,
		costs:   ruleCosts(mode, rules, lowered.Rules),
		dropped: lowered.Dropped,
		notes:   lowered.Notes,
	}
}

// inBothModes translates an object for a proxy and, if that is changing engine, again for its other mode.
func inBothModes(proxy resolve.Proxy, translate func(resolve.Proxy) *part) *part {
	made := translate(proxy)
	if proxy.OtherMode != "" {
		proxy.Mode = proxy.OtherMode
		made.other = translate(proxy)
	}
	return made
}

// forDwara returns the part in the mode that has a budget, if there is one.
func (p *part) forDwara() *part {
	if p.mode == table.Builtin && p.other != nil {
		return p.other
	}
	return p
}

// scopes returns those of a route's first rule.
func (p *part) scopes() []record.Scope {
	if p.mode != table.Builtin {
		return p.route.Rules[0].Scopes
	}
	var scopes []record.Scope
	for _, scope := range p.route.Table[0].Scopes {
		scopes = append(scopes, record.Scope{Listener: scope.Listener, Hostname: scope.Hostname})
	}
	return scopes
}

func (s *state) putDraft(t *task, source record.Source, d *draft) {
	s.drafts.Put(t, source, d)
	for _, p := range d.parts {
		s.contend(t, p)
		s.spend(t, p.forDwara())
		if p.other != nil {
			s.changing.Add(t, source, only{})
		}
	}
}

// admission decides which scopes one object may and can have on one proxy.
type admission struct {
	source record.Source
	proxy  resolve.Proxy
	hosts  resolve.Hosts
	// refusal, if set, closes all of the object's rules.
	refusal *table.Problem
}

func newAdmission(resolver resolve.Resolver, source record.Source, object kinds.Object, proxy resolve.Proxy) admission {
	return admission{
		source: source, proxy: proxy, hosts: resolver.Hosts(source.Namespace, proxy.Home),
		refusal: resolve.Undecodable(object, gatewayv1.RouteReasonUnsupportedValue),
	}
}

func (a admission) admit(scopes []table.Scope) (admitted []table.Scope, excluded table.Problems) {
	for _, scope := range scopes {
		if !scope.HasHosts() {
			admitted = append(admitted, scope)
			continue
		}
		patterns, err := a.hosts.Narrow(scope.Hostname)
		overlaps := false
		for _, pattern := range patterns {
			narrowed, overlap := scope.Narrow(pattern, false)
			if overlaps = overlaps || overlap; !overlap {
				continue
			}
			if problem := lower.CheckScope(narrowed, a.proxy.Mode, a.hosts.Bound()); problem == nil {
				admitted = append(admitted, narrowed)
			} else if narrowed.Hostname == "" {
				excluded.Add(problem)
			} else {
				excluded.Add(problem.In("hostname %q", narrowed.Hostname))
			}
		}
		if err == nil && !overlaps {
			err = a.hosts.CheckWhole(scope.Hostname)
		}
		if err != nil {
			excluded.Add(table.Problemf(gatewayv1.RouteReasonNotAllowedByListeners, "%v", err))
		}
	}
	return admitted, excluded
}
