package gatewayapi

import (
	"net/http"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/support"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

func (r *ruleReader) readFilters(rule *table.Rule, filters []gatewayv1.HTTPRouteFilter) {
	rewrites := false
	for _, filter := range filters {
		rewrites = rewrites || filter.URLRewrite != nil
		switch {
		case readChange(rule, &rule.Filters, filter):
		case filter.RequestRedirect != nil:
			redirect := filter.RequestRedirect
			rule.Filters.Path = pathChange(rule, redirect.Path)
			rule.Redirect = &table.Redirect{
				Status:   ptr.Deref(redirect.StatusCode, http.StatusFound),
				Scheme:   ptr.Deref(redirect.Scheme, ""),
				Hostname: string(ptr.Deref(redirect.Hostname, "")),
				Port:     ptr.Deref(redirect.Port, 0),
			}
		case filter.RequestMirror != nil:
			r.readMirror(rule, filter.RequestMirror)
		case filter.CORS != nil:
			rule.CORS = filter.CORS
		default:
			if ref := filter.ExtensionRef; ref != nil {
				r.unresolved.Add(table.Problemf(gatewayv1.RouteReasonInvalidKind, "filter %s %s is of no known kind", ref.Kind, ref.Name))
			}
			rule.Fail(support.ExtensionFilter.Refusal(r.use.Proxy.FrontDoor).In("filter %s", filter.Type))
		}
	}
	if rewrites && rule.Redirect != nil {
		rule.Fail(table.Problemf(gatewayv1.RouteReasonIncompatibleFilters, "a rule cannot both redirect and rewrite"))
	}
}

func (r *ruleReader) backendFilters(rule *table.Rule, filters []gatewayv1.HTTPRouteFilter) *table.Filters {
	if len(filters) == 0 {
		return nil
	}
	read := &table.Filters{}
	for _, filter := range filters {
		if !readChange(rule, read, filter) {
			rule.Fail(support.OtherBackendFilters.Refusal(r.use.Proxy.FrontDoor).In("filter %s", filter.Type))
		}
	}
	return read
}

// readChange reads a filter that changes the request or the response, and reports whether it was one.
func readChange(rule *table.Rule, into *table.Filters, filter gatewayv1.HTTPRouteFilter) bool {
	switch {
	case filter.RequestHeaderModifier != nil:
		into.Request = headerChanges(filter.RequestHeaderModifier)
	case filter.ResponseHeaderModifier != nil:
		into.Response = headerChanges(filter.ResponseHeaderModifier)
	case filter.URLRewrite != nil:
		into.Path, into.Host = pathChange(rule, filter.URLRewrite.Path), string(ptr.Deref(filter.URLRewrite.Hostname, ""))
	default:
		return false
	}
	return true
}

func headerChanges(filter *gatewayv1.HTTPHeaderFilter) record.HeaderChanges {
	changes := record.HeaderChanges{Set: firstOfEachName(filter.Set), Add: firstOfEachName(filter.Add)}
	for _, name := range filter.Remove {
		if name = strings.ToLower(name); !slices.Contains(changes.Remove, name) {
			changes.Remove = append(changes.Remove, name)
		}
	}
	return changes
}

func firstOfEachName(headers []gatewayv1.HTTPHeader) []record.Pair {
	var pairs []record.Pair
	for _, header := range headers {
		name := strings.ToLower(string(header.Name))
		if !slices.ContainsFunc(pairs, func(pair record.Pair) bool { return pair.Name == name }) {
			pairs = append(pairs, record.Pair{Name: name, Value: header.Value})
		}
	}
	return pairs
}

func pathChange(rule *table.Rule, modifier *gatewayv1.HTTPPathModifier) *table.PathChange {
	switch {
	case modifier == nil:
		return nil
	case modifier.Type == gatewayv1.FullPathHTTPPathModifier:
		return &table.PathChange{Type: table.ReplaceFull, With: ptr.Deref(modifier.ReplaceFullPath, "")}
	case len(rule.Matches) != 1 || rule.Matches[0].Path.Type != table.Prefix:
		rule.Fail(table.Problemf(gatewayv1.RouteReasonUnsupportedValue, "ReplacePrefixMatch needs exactly one match, of type PathPrefix"))
		return nil
	default:
		return &table.PathChange{Type: table.ReplacePrefix, From: rule.Matches[0].Path.Value, With: ptr.Deref(modifier.ReplacePrefixMatch, "")}
	}
}

// readMirror leaves out a mirror whose backend is invalid: the specification has the rule serve without it.
func (r *ruleReader) readMirror(rule *table.Rule, filter *gatewayv1.HTTPRequestMirrorFilter) {
	target, problem := r.resolver.BackendRef(r.use, filter.BackendRef)
	r.unresolved.Add(problem)
	percent := float64(ptr.Deref(filter.Percent, 100))
	if fraction := filter.Fraction; fraction != nil {
		percent = 100 * float64(fraction.Numerator) / float64(max(1, ptr.Deref(fraction.Denominator, 100)))
	}
	if problem == nil && percent > 0 {
		rule.Mirrors = append(rule.Mirrors, table.Mirror{Target: target, Percent: percent})
	}
}
