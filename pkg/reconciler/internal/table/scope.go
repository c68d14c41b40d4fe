package table

import (
	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// Scope is a hostname pattern on a listener.
type Scope struct {
	record.Scope
	Port     int32
	Protocol record.Protocol
}

// Narrow returns the part of the scope that a pattern takes. With oneLabel, the pattern is an Ingress's.
func (s Scope) Narrow(pattern string, oneLabel bool) (Scope, bool) {
	common, overlap := hostname.Intersect(s.Hostname, pattern)
	oneLabel = oneLabel && hostname.IsWildcard(pattern)
	if !overlap || s.OneLabel && !withinOneLabel(s.Hostname, common) || oneLabel && !withinOneLabel(pattern, common) {
		return Scope{}, false
	}
	s.Hostname, s.OneLabel = common, (s.OneLabel || oneLabel) && hostname.IsWildcard(common)
	return s, true
}

func withinOneLabel(wildcard, pattern string) bool {
	return hostname.Parent(pattern) == hostname.Parent(wildcard)
}

// SpeaksHTTP reports whether the scope's listener takes requests, and not whole connections.
func (s Scope) SpeaksHTTP() bool { return s.Protocol == record.HTTP || s.Protocol == record.HTTPS }

// HasHosts reports whether the scope's traffic names a host at all.
func (s Scope) HasHosts() bool { return s.Protocol != record.TCP && s.Protocol != record.UDP }
