package router

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// IsPreflight reports whether a request is a browser's question about another request.
func IsPreflight(method string, header http.Header) bool {
	return method == http.MethodOptions && len(header["Origin"]) > 0 && len(header["Access-Control-Request-Method"]) > 0
}

// MarkPreflight sets the headers that answer a preflight. For an origin that is not allowed, there are none.
func MarkPreflight(cors *table.CORS, request, response http.Header) {
	if !MarkResponse(cors, request.Get("Origin"), response) {
		return
	}
	// A browser takes "*" for a name where credentials are sent, so we repeat what it asked for.
	allow := func(answer, question string, allowed []string) {
		if slices.Contains(allowed, "*") {
			allowed = request[question]
			response.Add("Vary", question)
		}
		setList(response, answer, allowed)
	}
	allow("Access-Control-Allow-Methods", "Access-Control-Request-Method", cors.Methods)
	allow("Access-Control-Allow-Headers", "Access-Control-Request-Headers", cors.Headers)
	if cors.MaxAgeSeconds > 0 {
		response.Set("Access-Control-Max-Age", strconv.FormatInt(cors.MaxAgeSeconds, 10))
	}
}

// MarkResponse replaces a response's own CORS headers, and reports whether the origin is allowed.
func MarkResponse(cors *table.CORS, origin string, response http.Header) bool {
	maps.DeleteFunc(response, func(name string, _ []string) bool { return strings.HasPrefix(name, "Access-Control-") })
	response["Vary"] = append(slices.Clip(response["Vary"]), "Origin")
	if origin == "" || !slices.ContainsFunc(cors.Origins, func(pattern string) bool { return takesOrigin(pattern, origin) }) {
		return false
	}
	exposed := cors.ExposeHeaders
	if cors.Credentials {
		if slices.Contains(exposed, "*") {
			exposed = slices.Sorted(maps.Keys(response))
		}
		response.Set("Access-Control-Allow-Credentials", "true")
	}
	response.Set("Access-Control-Allow-Origin", origin)
	setList(response, "Access-Control-Expose-Headers", exposed)
	return true
}

func setList(header http.Header, name string, values []string) {
	if len(values) > 0 {
		header.Set(name, strings.Join(values, ", "))
	}
}

// takesOrigin compares scheme, port and host. A pattern's host may be "*", or start with "*.".
func takesOrigin(pattern, origin string) bool {
	if pattern == "*" {
		return true
	}
	want, wantErr := url.Parse(strings.ToLower(pattern))
	got, gotErr := url.Parse(strings.ToLower(origin))
	if wantErr != nil || gotErr != nil || want.Scheme != got.Scheme {
		return false
	}
	usual := strconv.Itoa(int(wellKnownPort(got.Scheme)))
	return cmp.Or(want.Port(), usual) == cmp.Or(got.Port(), usual) && (want.Hostname() == "*" || hostname.Covers(want.Hostname(), got.Hostname()))
}
