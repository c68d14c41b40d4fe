package reconciler

import (
	"cmp"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// anonymous stands in a bundle for a tenant whose hosts the proxy must only keep from others. No Tenant has this name,
// and it sorts before those that they can have.
const anonymous = "-"

// hostUse is a hostname pattern for which a proxy asks, at each request or handshake, who owns the host.
type hostUse struct {
	proxy           bundle.Proxy
	pattern, tenant string
}

type proxyClaim struct {
	proxy bundle.Proxy
	claim record.Claim
}

// indexHosts passes over the exact hostnames of HTTP rules, whose owner was checked when they were admitted.
func (s *state) indexHosts(t *task, p *part) {
	if p.route.Exempt {
		return
	}
	use := func(pattern string) { s.hostUses.Add(t, hostUse{p.proxy, pattern, p.route.Tenant}, only{}) }
	for _, offered := range p.route.KeyPairs {
		use(offered.Hostname)
	}
	seen := map[string]bool{}
	for scope := range p.outline.Scopes {
		if scope.HasHosts() && (!scope.SpeaksHTTP() || !hostname.IsExact(scope.Hostname)) && !seen[scope.Hostname] {
			seen[scope.Hostname] = true
			use(scope.Hostname)
		}
	}
}

func (s *state) findClaims(t *task, use hostUse) {
	for _, claim := range s.cluster.For(t).Claims(use.pattern) {
		if claim.Tenant != use.tenant {
			claim.Tenant = anonymous
		}
		s.neededClaims.Add(t, proxyClaim{use.proxy, claim}, only{})
	}
}

// collectClaim lists each claim once, so that one more route under it does not touch the proxy's listeners.
func (s *state) collectClaim(t *task, needed proxyClaim) { s.claims.Add(t, needed.proxy, needed.claim) }

// claimsOf returns the claims that a proxy needs. A tenant is named only if it has a route or certificate that asks.
func (s *state) claimsOf(t *task, proxy bundle.Proxy) []record.Claim {
	claims := s.claims.Members(t, proxy)
	slices.SortFunc(claims, func(a, b record.Claim) int {
		return cmp.Or(strings.Compare(a.Hostname, b.Hostname), strings.Compare(b.Tenant, a.Tenant))
	})
	return slices.CompactFunc(claims, func(a, b record.Claim) bool { return a.Hostname == b.Hostname })
}
