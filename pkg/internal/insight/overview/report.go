// Package overview reads a fleet, and reports its health and its problems.
package overview

// Report is the state of a fleet at one time.
type Report struct {
	// Healthy says that there are no problems.
	Healthy  bool      `json:"healthy"`
	Members  []Member  `json:"members"`
	Problems []Problem `json:"problems"`
}

// Member is one row of a Report.
type Member struct {
	Name string `json:"name"`
	// Health is Ready, Suspended, Degraded if something in the member has a problem, or why it is not ready itself.
	Health     string `json:"health"`
	Kubernetes string `json:"kubernetes,omitempty"`
	GatewayAPI string `json:"gatewayAPI,omitempty"`
	// Counts is nil if the member could not be read.
	Counts *Counts `json:"counts,omitempty"`
	// Rollout is the state of the GatewayConfigs in the member: that of the first that is not Ready.
	Rollout string `json:"rollout,omitempty"`

	problems []Problem
}

// Counts has each route and Ingress in exactly one of Accepted, Refused and Pending.
type Counts struct {
	Proxies  int `json:"proxies"`
	Accepted int `json:"routesAccepted"`
	Refused  int `json:"routesRefused"`
	Pending  int `json:"routesPending"`
}

// Problem is something that keeps the fleet from being healthy.
type Problem struct {
	// Cluster is empty for a problem of the hub.
	Cluster string `json:"cluster,omitempty"`
	Object  string `json:"object,omitempty"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// The values of Member.Health that do not come from the hub.
const (
	healthReady     = "Ready"
	healthSuspended = "Suspended"
	healthDegraded  = "Degraded"
)

const (
	reasonPending    = "Pending"
	reasonUnreadable = "Unreadable"
)

// Unreadable is the report of a fleet whose hub cannot be read.
func Unreadable(err error) Report {
	return Report{Members: []Member{}, Problems: []Problem{{Reason: reasonUnreadable, Message: err.Error()}}}
}

func (m *Member) note(object, reason, message string) {
	m.problems = append(m.problems, Problem{m.Name, object, reason, message})
}
