package reconciler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/lower"
)

// process is one dwara: that of a port in direct mode, and that of port 0 behind the front door.
type process struct {
	proxy bundle.Proxy
	port  int32
}

// ruleCost is what a rule takes of one process's budget for patterns.
type ruleCost struct {
	port       int32
	rule, cost int
}

func ruleCosts(mode table.Mode, rules []table.Rule, lowered []record.Rule) (costs []ruleCost) {
	ports := map[string]int32{}
	for _, rule := range rules {
		for _, scope := range rule.Scopes {
			if mode == table.Direct {
				ports[scope.Listener] = scope.Port
			}
		}
	}
	for _, rule := range lowered {
		number, cost := lower.NumberOf(rule), lower.Cost(rule)
		for _, scope := range rule.Scopes {
			port := ports[scope.Listener]
			if i := slices.IndexFunc(costs, func(c ruleCost) bool { return c.port == port && c.rule == number }); i >= 0 {
				costs[i].cost += cost
			} else if cost > 0 {
				costs = append(costs, ruleCost{port: port, rule: number, cost: cost})
			}
		}
	}
	return costs
}

func (s *state) spend(t *task, p *part) {
	totals := map[int32]int{}
	for _, c := range p.costs {
		totals[c.port] += c.cost
	}
	for port, total := range totals {
		s.costs.AddWeighted(t, process{p.proxy, port}, p.route.Source, total)
	}
}

type spender struct {
	route *record.Route
	ruleCost
}

// keepBudget drops the newest rules of whichever namespace uses most, so that one cannot crowd out the others.
func (s *state) keepBudget(t *task, of process) {
	excess := s.costs.Weight(t, of) - lower.Budget
	if excess <= 0 {
		return
	}
	oldestFirst, used := s.spenders(t, of)
	namespaces := slices.Sorted(maps.Keys(used))
	for excess > 0 {
		heaviest := slices.MaxFunc(namespaces, func(a, b string) int { return cmp.Compare(used[a], used[b]) })
		rules := oldestFirst[heaviest]
		newest := rules[len(rules)-1]
		oldestFirst[heaviest], used[heaviest], excess = rules[:len(rules)-1], used[heaviest]-newest.cost, excess-newest.cost
		s.setbacks.Add(t, newest.route.Source, setback{proxy: of.proxy, loss: lostRule, rule: newest.rule,
			why: *table.Problemf(gatewayv1.RouteReasonUnsupportedValue,
				"rule %d dropped: the proxy's paths pass dwara's regex budget, and namespace %s uses most of it; "+
					"remove paths or hostnames, or use another proxy", newest.rule, heaviest)})
	}
}

func (s *state) spenders(t *task, of process) (oldestFirst map[string][]spender, used map[string]int) {
	oldestFirst, used = map[string][]spender{}, map[string]int{}
	for _, source := range s.costs.Members(t, of) {
		p := s.drafts.Get(t, source).part(of.proxy).forDwara()
		for _, c := range p.costs {
			if c.port == of.port {
				oldestFirst[source.Namespace] = append(oldestFirst[source.Namespace], spender{p.route, c})
				used[source.Namespace] += c.cost
			}
		}
	}
	for _, rules := range oldestFirst {
		slices.SortFunc(rules, func(a, b spender) int {
			return cmp.Or(strings.Compare(a.route.Rank[len(routeRank):], b.route.Rank[len(routeRank):]),
				strings.Compare(a.route.Source.Kind, b.route.Source.Kind), cmp.Compare(a.rule, b.rule))
		})
	}
	return oldestFirst, used
}
