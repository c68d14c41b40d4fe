// Package table is the route table that Gateway API routes and Ingresses both become: for each listener and hostname,
// rules with their precedence. It says what the user asked for, and knows nothing of dwara.
package table

import (
	"net/netip"
	"time"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// Rule says what to do with the requests that meet one of its matches in one of its scopes.
type Rule struct {
	// Number is the rule's place in its object, from 1. Rules that one rule gives rise to share it, and differ in Variant.
	Number  int
	Variant string
	Scopes  []Scope
	// Matches is empty for the rules of TLS, TCP and UDP routes.
	Matches  []Match
	Fallback bool
	NeedsTLS bool
	// Fault, if set, is why the rule cannot be served.
	Fault *Problem

	// A rule answers with Status, or redirects, or proxies to Backends.
	Status   int
	Redirect *Redirect
	Backends []Backend
	Filters  Filters
	Mirrors  []Mirror
	CORS     *gatewayv1.HTTPCORSFilter

	RequestTimeout, AttemptTimeout time.Duration
	Retry                          *Retry
	Session                        *Session
	AllowedSources                 []netip.Prefix
	MaxBodyBytes                   int64
}

// Fail makes a problem the rule's Fault, unless it has one.
func (r *Rule) Fail(problem *Problem) {
	if r.Fault == nil {
		r.Fault = problem
	}
}

// Match is met by a request that meets all its fields.
type Match struct {
	Path    Path
	Method  string
	Headers []ValueMatch
	Query   []ValueMatch
	// RankAs, if set, takes the place of Path in precedence.
	RankAs *Path
}

// PathType is a way to match a path.
type PathType int

// The ways to match a path.
const (
	// Prefix takes whole segments.
	Prefix PathType = iota
	// TextPrefix takes any path that starts with the value.
	TextPrefix
	Exact
	// Regex must match the whole path.
	Regex
	// RegexPrefix must match the start of the path, in any case.
	RegexPrefix
	// GRPCMethod has a service in Value and a method in Method; an empty one takes any.
	GRPCMethod
	// GRPCMethodRegex is GRPCMethod with regular expressions.
	GRPCMethodRegex
)

// Path matches a request's path.
type Path struct {
	Type   PathType
	Value  string
	Method string
}

// ValueMatch matches a header or a query parameter.
type ValueMatch struct {
	Name, Value string
	Regex       bool
}

// Redirect takes what it leaves unset from the request and its listener. Its path is in the rule's Filters.
type Redirect struct {
	Status   int
	Scheme   string
	Hostname string
	Port     int32
}

// Filters change a request and its response.
type Filters struct {
	Request, Response record.HeaderChanges
	Path              *PathChange
	Host              string
}

// PathChange replaces a path.
type PathChange struct {
	Type PathChangeType
	// From is the prefix or the regular expression that the rule matches on.
	From string
	With string
}

// PathChangeType says what a PathChange replaces.
type PathChangeType int

// The ways to replace a path.
const (
	ReplaceFull PathChangeType = iota
	// ReplacePrefix replaces the whole segments of From.
	ReplacePrefix
	// ReplaceCaptures replaces the whole path; $1 to $9 are the groups of From, read as a RegexPrefix.
	ReplaceCaptures
)

// Backend takes a share of a rule's traffic.
type Backend struct {
	// Target has no endpoints if the reference is invalid.
	Target  record.Backend
	Filters *Filters
}

// Mirror copies a share of the requests.
type Mirror struct {
	Target  record.Backend
	Percent float64
}

// Retry repeats failed attempts.
type Retry struct {
	Attempts int
	Statuses []int
	Backoff  time.Duration
}

// Session keeps a client on one backend.
type Session struct {
	Name     string
	ByHeader bool
	Lifetime time.Duration
}
