package kinds

import (
	"fmt"
	"regexp"
)

// refusal matches the message of an API server's authorizer, which is the only place that names the verb.
var refusal = regexp.MustCompile(`cannot (\S+) resource "([^"]*)" in API group "([^"]*)"`)

// ExplainForbidden returns an error's message. If an API server refused a request for lack of a right, it adds the rule.
func ExplainForbidden(err error) string {
	message := err.Error()
	found := refusal.FindStringSubmatch(message)
	if found == nil {
		return message
	}
	verbs := found[1]
	if verbs == "list" || verbs == "watch" {
		verbs = "get, list, watch"
	}
	return fmt.Sprintf("%s; add the rule {apiGroups: [%q], resources: [%s], verbs: [%s]} to a ClusterRole labelled %s=true in the member",
		message, found[3], found[2], verbs, AggregationLabel)
}

// AggregationLabel marks, with the value "true", the ClusterRoles of a member whose rules fleetgate gets as well.
const AggregationLabel = "fleetgate.dev/aggregate-to-member"
