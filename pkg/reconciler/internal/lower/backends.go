package lower

import (
	"cmp"
	"math"
	"net/http"
	"reflect"
	"slices"

	"golang.org/x/net/http/httpguts"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
)

// dwara's own bounds.
const (
	maxRetries        = 10
	maxSessionSeconds = 30 * 24 * 60 * 60
)

func (l *lowering) backends(lowered *record.Rule, rule table.Rule) {
	lowered.Filters = l.filters(rule.Filters)
	backends := targets(rule.Backends)
	for i, backend := range rule.Backends {
		if backend.Filters != nil && backend.Endpoints != "" {
			own := l.filters(chain(rule.Filters, backend.Filters))
			backends[i].Filters = &own
		}
	}
	lowered.Backends = mergeBackends(backends)
	rewritesHost := func(b record.Backend) bool { return cmp.Or(b.Filters, &lowered.Filters).Host != "" }
	if lowered.SpeaksHTTP2() && slices.ContainsFunc(lowered.Backends, rewritesHost) {
		l.use(support.HostOverHTTP2)
	}

	switch backends = lowered.Backends; {
	case len(backends) == 0:
		lowered.Status = http.StatusInternalServerError
	case len(backends) == 1 && backends[0].Filters != nil:
		lowered.Filters, backends[0].Filters = *backends[0].Filters, nil
	case len(backends) > 1:
		l.checkSplit(lowered)
	}
}

func targets(backends []table.Backend) []record.Backend {
	lowered := make([]record.Backend, len(backends))
	for i, backend := range backends {
		lowered[i] = dwaraBackend(backend.Target, backend.Weight)
	}
	return lowered
}

func dwaraBackend(target table.Target, weight int32) record.Backend {
	backend := record.Backend{Endpoints: target.Endpoints, Weight: weight, HTTP2: target.HTTP2}
	if tls := target.TLS; tls != nil {
		backend.TLS = &record.BackendTLS{ServerName: tls.ServerName, Port: tls.ServicePort, Authorities: tls.Authorities, ClientKeyPair: tls.ClientKeyPair}
	}
	return backend
}

// mergeBackends leaves out those of weight zero, and adds up those that differ only in weight.
func mergeBackends(backends []record.Backend) (merged []record.Backend) {
	for _, backend := range backends {
		i := slices.IndexFunc(merged, func(other record.Backend) bool {
			other.Weight = backend.Weight
			return reflect.DeepEqual(other, backend)
		})
		switch {
		case backend.Weight <= 0:
		case i >= 0:
			merged[i].Weight = int32(min(int64(merged[i].Weight)+int64(backend.Weight), math.MaxInt32))
		default:
			merged = append(merged, backend)
		}
	}
	return merged
}

func (l *lowering) checkSplit(rule *record.Rule) {
	var valid []record.Backend
	var total, invalid int64
	for _, backend := range rule.Backends {
		if total += int64(backend.Weight); backend.Endpoints == "" {
			invalid += int64(backend.Weight)
		} else {
			valid = append(valid, backend)
		}
	}
	pick := func(withHop, withoutHop *support.Feature) {
		if l.mode.HasFrontDoor() && !rule.CanHop() {
			withHop = withoutHop
		}
		l.use(withHop)
	}
	if slices.ContainsFunc(valid, func(b record.Backend) bool { return b.Filters != nil }) {
		pick(support.BackendFilters, support.BackendFiltersWithoutHop)
	}
	if 100*invalid%total != 0 {
		pick(support.InvalidShare, support.InvalidShareWithoutHop)
	}
	if len(valid) > record.MaxSplit && slices.ContainsFunc(valid, func(b record.Backend) bool { return b.TLS != nil || b.HTTP2 != valid[0].HTTP2 }) {
		l.use(support.ManyMixedBackends)
	}
}

func (l *lowering) mirror(mirrors []table.Mirror) *record.Mirror {
	if len(mirrors) == 0 {
		return nil
	}
	if len(mirrors) > 1 {
		l.use(support.SeveralMirrors)
	}
	l.use(support.Mirror)
	return &record.Mirror{Backend: dwaraBackend(mirrors[0].Target, 0), Percent: min(max(int(math.Round(mirrors[0].Percent)), 1), 100)}
}

func (l *lowering) policy(rule table.Rule) record.Policy {
	var policy record.Policy
	if slices.ContainsFunc(rule.Backends, func(b table.Backend) bool { return b.TLS != nil }) {
		l.use(support.BackendTLS)
	}
	for _, limit := range []int64{rule.RequestTimeout.Milliseconds(), rule.AttemptTimeout.Milliseconds()} {
		if limit > 0 && (policy.AttemptMillis == 0 || limit < policy.AttemptMillis) {
			l.use(support.Timeouts)
			policy.AttemptMillis = limit
		}
	}
	if retry := rule.Retry; retry != nil && retry.Attempts > 0 {
		l.use(support.Retry)
		if retry.Attempts > maxRetries || slices.ContainsFunc(retry.Statuses, func(code int) bool { return code < 400 || code > 599 }) {
			l.refuse("dwara retries at most %d times, and only statuses from 400 to 599", maxRetries)
		}
		policy.Retries, policy.RetryStatuses = retry.Attempts, slices.Compact(slices.Sorted(slices.Values(retry.Statuses)))
		policy.BackoffMillis, policy.DeadlineMillis = retry.Backoff.Milliseconds(), min(rule.RequestTimeout.Milliseconds(), record.MaxDeadlineMillis)
	}
	if session := rule.Session; session != nil {
		if session.ByHeader {
			l.use(support.HeaderSession)
		}
		if l.use(support.CookieSession); !httpguts.ValidHeaderFieldName(session.Name) {
			l.refuse("%q cannot be the name of a cookie", shorten(session.Name))
		}
		policy.SessionCookie, policy.SessionSeconds = session.Name, min(int64(math.Ceil(session.Lifetime.Seconds())), maxSessionSeconds)
	}
	return policy
}
