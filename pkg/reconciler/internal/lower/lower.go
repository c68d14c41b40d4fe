// Package lower turns the route table into a bundle's records. It is the only step of the reconciler that knows dwara:
// what dwara cannot do is refused here, and no record that leaves here can make it reject a config.
package lower

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

// Result is what the rules of one object come to on one proxy.
type Result struct {
	Rules []record.Rule
	// Served holds the numbers of the rules that were not dropped.
	Served         []int
	Dropped, Notes table.Problems
}

// CheckScope returns why a proxy cannot serve a scope, or nil. bound says that some hosts are not the route's to serve.
func CheckScope(scope table.Scope, frontDoor, bound bool) *table.Problem {
	switch {
	case !scope.HasHosts() || hostname.IsExact(scope.Hostname):
		return nil
	case scope.Hostname != "":
		return support.WildcardHost.Refusal(frontDoor)
	case !scope.SpeaksHTTP():
		return support.HostlessStream.Refusal(frontDoor)
	case bound:
		return support.HostlessAmongTenants.Refusal(frontDoor)
	default:
		return nil
	}
}

// Rules lowers the rules of one object, whose scopes have passed CheckScope.
func Rules(rules []table.Rule, frontDoor bool) Result {
	var result Result
	for _, rule := range rules {
		for _, part := range splitHostlessRedirect(rule, frontDoor) {
			if len(part.Scopes) > 0 {
				result.add(part, frontDoor)
			}
		}
	}
	return result
}

// NumberOf returns the number that a rule has in its object.
func NumberOf(rule record.Rule) int {
	digits, _, _ := strings.Cut(rule.Name, "-")
	number, _ := strconv.Atoi(digits)
	return number
}

func (result *Result) add(rule table.Rule, frontDoor bool) {
	l := &lowering{frontDoor: frontDoor, fault: rule.Fault}
	frame := record.Rule{Name: strconv.Itoa(rule.Number), Scopes: l.scopes(rule.Scopes), Fallback: rule.Fallback, NeedsTLS: rule.NeedsTLS}
	if rule.Variant != "" {
		frame.Name += "-" + rule.Variant
	}
	exact, widened := l.matches(rule.Matches)

	lowered := frame
	lowered.Matches = exact
	l.action(&lowered, rule)
	if l.fault == nil {
		result.Rules = append(result.Rules, lowered)
		result.Served = append(result.Served, rule.Number)
		result.Notes.AddAll(l.notes)
		return
	}

	// A dropped rule answers 500, so that its requests do not fall to a broader rule of another owner.
	result.Dropped.Add(l.fault.In("rule %d dropped", rule.Number))
	frame.Status = http.StatusInternalServerError
	if frame.Matches = exact; len(exact) > 0 {
		result.Rules = append(result.Rules, frame)
	}
	if frame.Name, frame.Matches, frame.Shield = frame.Name+"-shield", widened, true; len(widened) > 0 {
		result.Rules = append(result.Rules, frame)
	}
}

// lowering is the state of one rule's lowering. Steps go on after a fault, since the matches are needed either way.
type lowering struct {
	frontDoor bool
	fault     *table.Problem
	notes     table.Problems
	// takesReserved is set if a match takes one of the paths that dwara would answer itself.
	takesReserved bool
}

// use records what becomes of a feature that the rule uses.
func (l *lowering) use(feature *support.Feature) {
	l.fault = cmp.Or(l.fault, feature.Refusal(l.frontDoor))
	l.notes.Add(feature.Note(l.frontDoor))
}

func (l *lowering) refuse(format string, args ...any) {
	l.fault = cmp.Or(l.fault, table.Problemf(gatewayv1.RouteReasonUnsupportedValue, format, args...))
}

func (l *lowering) scopes(scopes []table.Scope) []record.Scope {
	lowered := make([]record.Scope, 0, len(scopes))
	for _, scope := range scopes {
		switch {
		case scope.Protocol == record.UDP:
			l.use(support.UDP)
		case scope.SpeaksHTTP() && scope.Hostname != "":
			l.use(support.HostMatch)
		}
		if !slices.Contains(lowered, scope.Scope) {
			lowered = append(lowered, scope.Scope)
		}
	}
	return lowered
}

func (l *lowering) action(lowered *record.Rule, rule table.Rule) {
	lowered.AllowedSources, lowered.MaxBodyBytes = allowedSources(rule.AllowedSources), rule.MaxBodyBytes
	lowered.CORS = l.cors(rule.CORS)
	switch {
	case !rule.Scopes[0].SpeaksHTTP():
		lowered.Backends = mergeBackends(targets(rule.Backends))
	case rule.Status != 0:
		lowered.Status, lowered.Filters = rule.Status, l.filters(table.Filters{Response: rule.Filters.Response})
	case rule.Redirect != nil:
		l.redirect(lowered, rule)
	default:
		lowered.Policy, lowered.Mirror = l.policy(rule), l.mirror(rule.Mirrors)
		l.backends(lowered, rule)
	}
	lowered.Unescape = l.frontDoor && l.takesReserved
}
