package lower

import (
	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// Budget is what the rules of one dwara process may cost together. The rest of dwara's is for fleetgate's own routes.
// The answers of closed rules may take a quarter more, out of the margin that dwara.RegexBudget leaves.
const Budget = dwara.RegexBudget - 2000

// Cost returns what a rule costs in each of its scopes.
func Cost(rule record.Rule) int {
	cost := 0
	for _, match := range rule.Matches {
		if match.Path == "/" {
			cost++ // By far the most common, and not worth parsing.
		} else {
			cost += dwara.RegexCost(match.Path)
		}
	}
	return cost
}
