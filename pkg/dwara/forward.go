package dwara

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Forward returns the request as a proxy route of this router changes it: the path rewritten, then the query and header
// transforms applied. The argument is not changed.
//
// The rest depends on the connection and is left to the caller. dwara strips hop-by-hop headers and sets X-Forwarded-For
// and X-Real-IP before these transforms, and afterwards replaces Host with the endpoint, unless a plugin has set it.
func (r *Router) Forward(route *Route, request Request) Request {
	if path := r.rewrittenPath(route, request.Path); isURIPath(path) {
		request.Path = path
	}
	if request.Header = request.Header.Clone(); request.Header == nil {
		request.Header = http.Header{}
	}
	if t := route.Transforms; t != nil && t.Request != nil {
		request.Query = t.Request.Query.editQuery(request.Query)
		t.Request.Headers.editHeader(request.Header)
	}
	return request
}

// TransformResponse applies the route's response transforms.
func (r *Route) TransformResponse(header http.Header) {
	if t := r.Transforms; t != nil && t.Response != nil {
		t.Response.Headers.editHeader(header)
	}
}

// Location returns where a redirect action sends the request.
func (a *Action) Location(request Request) string {
	target := cmp.Or(a.Path, request.Target())
	switch {
	case a.Host == "":
		return target
	case a.Scheme == "":
		return "//" + a.Host + target
	}
	return a.Scheme + "://" + a.Host + target
}

func (r *Router) rewrittenPath(route *Route, path string) string {
	rewrite := route.Action.Rewrite
	if rewrite == nil {
		return path
	}
	switch rewrite.Type {
	case RewriteStripPrefix:
		if rest, found := strings.CutPrefix(path, strings.TrimRight(route.Match.Path.Value, "/")); found {
			return "/" + strings.TrimPrefix(rest, "/")
		}
	case RewriteReplacePrefix:
		if rest, found := strings.CutPrefix(path, rewrite.Prefix); found {
			return cmp.Or(*rewrite.Replacement+rest, "/")
		}
	case RewriteRegex:
		return substitute(r.rewrites[rewrite.Pattern](), rewrite.Substitution, path)
	}
	return path
}

func isURIPath(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.ContainsFunc(path, endsPath) && !strings.ContainsAny(path, "<>`")
}

var captureReference = regexp.MustCompile(`\$(?:\{[^}]*\}|\w+)`)

// substitute replaces the first match. Unlike in [regexp.Regexp.Expand], "$$" is no escape and "${}" is empty.
func substitute(pattern *regexp.Regexp, substitution, path string) string {
	match := pattern.FindStringSubmatchIndex(path)
	if match == nil {
		return path
	}
	expanded := captureReference.ReplaceAllStringFunc(substitution, func(reference string) string {
		name := strings.Trim(reference, "${}")
		group, err := strconv.Atoi(name)
		if err != nil {
			group = pattern.SubexpIndex(name)
		}
		if group < 0 || group > pattern.NumSubexp() || match[2*group] < 0 {
			return ""
		}
		return path[match[2*group]:match[2*group+1]]
	})
	return path[:match[0]] + expanded + path[match[1]:]
}

func (o *Ops) editHeader(header http.Header) {
	if o == nil {
		return
	}
	for _, name := range sortedKeys(o.Set) {
		header.Set(name, o.Set[name])
	}
	for _, name := range sortedKeys(o.Add) {
		header.Add(name, o.Add[name])
	}
	for _, from := range sortedKeys(o.Rename) {
		for _, value := range header.Values(from) {
			header.Add(o.Rename[from], value)
		}
		header.Del(from)
	}
	for _, name := range o.Remove {
		header.Del(name)
	}
}

func (o *Ops) editQuery(query string) string {
	if o == nil {
		return query
	}
	named := func(name string) func(string) bool {
		return func(pair string) bool { return pair == name || strings.HasPrefix(pair, name+"=") }
	}
	pairs := strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
	for _, name := range sortedKeys(o.Set) {
		pairs = append(slices.DeleteFunc(pairs, named(name)), name+"="+strings.ReplaceAll(o.Set[name], " ", "%20"))
	}
	for _, name := range sortedKeys(o.Add) {
		pairs = append(pairs, name+"="+strings.ReplaceAll(o.Add[name], " ", "%20"))
	}
	for _, from := range sortedKeys(o.Rename) {
		for i, pair := range pairs {
			if named(from)(pair) {
				pairs[i] = o.Rename[from] + pair[len(from):]
			}
		}
	}
	for _, name := range o.Remove {
		pairs = slices.DeleteFunc(pairs, named(name))
	}
	return strings.Join(pairs, "&")
}
