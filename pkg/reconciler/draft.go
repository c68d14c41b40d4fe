package reconciler

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/gatewayapi"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/lower"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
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
	findings   gatewayapi.Findings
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
	route          *record.Route
	served         []int
	costs          []ruleCost
	givesAddresses bool

	dropped, notes, unresolved table.Problems
}

func (d *draft) part(proxy bundle.Proxy) *part {
	if i := slices.IndexFunc(d.parts, func(p *part) bool { return p.proxy == proxy }); i >= 0 {
		return d.parts[i]
	}
	return nil
}

func newPart(a admission, rank string, rules []table.Rule, keyPairs []record.HostKeyPair) *part {
	lowered := lower.Rules(rules, a.proxy.FrontDoor)
	return &part{
		proxy: a.proxy.Proxy,
		route: &record.Route{
			Source: a.source, Rank: rank, Tenant: a.hosts.Tenant, Exempt: a.hosts.Exempt, Rules: lowered.Rules, KeyPairs: keyPairs,
		},
		served:  lowered.Served,
		costs:   ruleCosts(a.proxy, rules, lowered.Rules),
		dropped: lowered.Dropped,
		notes:   lowered.Notes,
	}
}

func (s *state) putDraft(t *task, source record.Source, d *draft) {
	s.drafts.Put(t, source, d)
	for _, p := range d.parts {
		s.contend(t, p)
		s.spend(t, p)
	}
}

// admission decides which scopes one object may and can have on one proxy.
type admission struct {
	source record.Source
	proxy  table.Proxy
	hosts  resolve.Hosts
}

func newAdmission(resolver resolve.Resolver, source record.Source, proxy table.Proxy) admission {
	return admission{source: source, proxy: proxy, hosts: resolver.Hosts(source.Namespace, proxy.Home)}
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
			if problem := lower.CheckScope(narrowed, a.proxy.FrontDoor, a.hosts.Bound()); problem == nil {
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
