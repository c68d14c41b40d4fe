package dwara

import (
	"slices"
	"strings"
	"unicode"
)

func (v *validator) route(r *Route) {
	v.enter("route", r.Name)
	refer(v, "service", v.services, r.Service)
	refer(v, "policies", v.policies, r.Policies...)
	refer(v, "plugins", v.plugins, r.Plugins...)
	distinct(v, "plugins", r.Plugins)
	v.all("methods", r.Methods, isToken, "a method")
	distinct(v, "methods", mapped(r.Methods, strings.ToUpper))
	if r.Priority != nil {
		v.between("priority", *r.Priority, 0, 10)
	}
	v.path(r.Match.Path)
	for _, pair := range slices.Concat(r.Match.Query, r.Match.Cookies) {
		v.require(!isBlank(pair.Name), "match", "a query or cookie name is blank")
	}
	v.action(&r.Action)
	v.transforms(r.Transforms)
	v.cors(r.CORS)
	v.mirror(r.Mirror)
	v.faultInjection(r.FaultInjection)
	v.webSocket(r.WebSocket)
	v.limits(r.Limits)
	v.authorization(r.Authorization)
}

func (v *validator) path(path PathMatch) {
	const field = "match.path.value"
	v.oneOf("match.path.type", path.Type, PathExact, PathPrefix, PathRegex)
	v.require(strings.HasPrefix(path.Value, "/"), field, `must begin with "/"`)
	switch path.Type {
	case PathPrefix:
		v.require(strings.Trim(path.Value, "/") != "", field, "a prefix needs more than slashes")
	case PathRegex:
		v.regexCost += v.regex(field, path.Value)
	case PathExact:
		parsed, err := parseTemplate(path.Value)
		if err != nil {
			v.fail(field, "%w", err)
			return
		}
		v.require(!v.templates[parsed.shape()], field, "conflicts with another exact path")
		v.templates[parsed.shape()] = true
	}
}

type checkedRegex struct {
	cost int
	err  error
}

// regex checks a pattern and returns its cost. Many routes share a pattern, so each is parsed once.
func (v *validator) regex(field, pattern string) int {
	checked, known := v.patterns[pattern]
	if !known {
		if tree, err := parseRegex(pattern); err != nil {
			checked.err = err
		} else {
			checked.cost = treeCost(tree)
		}
		v.patterns[pattern] = checked
	}
	if checked.err != nil {
		v.fail(field, "%w", checked.err)
	}
	v.require(checked.cost <= regexLimit, field, "the regex is too large")
	return checked.cost
}

func (v *validator) action(a *Action) {
	v.oneOf("action.type", a.Type, ActionProxy, ActionRedirect, ActionRespond)
	foreign := a.Type != ActionProxy && a.Rewrite != nil ||
		a.Type == ActionProxy && a.Status != 0 ||
		a.Type != ActionRedirect && (a.Scheme != "" || a.Host != "" || a.Path != "") ||
		a.Type != ActionRespond && (a.Body != "" || len(a.Headers) > 0)
	v.require(!foreign, "action", "has a field of another type of action")
	switch a.Type {
	case ActionProxy:
		v.rewrite(a.Rewrite)
	case ActionRedirect:
		v.between("action.status", a.Status, 300, 399)
		v.oneOf("action.scheme", a.Scheme, "", "http", "https")
		v.require(isVisibleASCII(a.Host), "action.host", "must be ASCII without spaces")
		v.require(isEmptyOrRooted(a.Path) && isPrintableASCII(a.Path), "action.path", `must be ASCII and begin with "/"`)
	case ActionRespond:
		v.between("action.status", a.Status, 100, 599)
		v.pairs("action.headers", a.Headers, isToken, ValidHeaderValue)
	}
}

func (v *validator) rewrite(r *Rewrite) {
	if r == nil {
		return
	}
	v.oneOf("action.rewrite.type", r.Type, RewriteStripPrefix, RewriteReplacePrefix, RewriteRegex)
	foreign := r.Type != RewriteReplacePrefix && (r.Prefix != "" || r.Replacement != nil) ||
		r.Type != RewriteRegex && (r.Pattern != "" || r.Substitution != "")
	v.require(!foreign, "action.rewrite", "has a field of another type of rewrite")
	switch r.Type {
	case RewriteReplacePrefix:
		v.require(strings.HasPrefix(r.Prefix, "/"), "action.rewrite.prefix", `must begin with "/"`)
		v.require(r.Replacement != nil && isEmptyOrRooted(*r.Replacement),
			"action.rewrite.replacement", `must be given, and be empty or begin with "/"`)
	case RewriteRegex:
		v.require(r.Pattern != "", "action.rewrite.pattern", "must not be empty")
		v.regex("action.rewrite.pattern", r.Pattern)
		v.require(strings.IndexAny(r.Substitution, "/${") == 0, "action.rewrite.substitution", `must begin with "/", "$" or "{"`)
		v.require(!strings.ContainsFunc(r.Substitution, endsPath),
			"action.rewrite.substitution", `must not hold white space, a control character, "?" or "#"`)
	}
}

func endsPath(r rune) bool { return r == '?' || r == '#' || unicode.IsSpace(r) || unicode.IsControl(r) }

func isEmptyOrRooted(path string) bool { return path == "" || path[0] == '/' }

func mapped[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
