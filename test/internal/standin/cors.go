package standin

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
)

var defaultCORSMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

// answerPreflight reports whether the request was one. A refused preflight gets 204 too, without CORS headers.
func (x *exchange) answerPreflight() bool {
	cors, method := x.route.CORS, x.r.Header.Get("Access-Control-Request-Method")
	if cors == nil || x.r.Method != http.MethodOptions || method == "" || x.r.Header.Get("Origin") == "" {
		return false
	}
	methods, headers := cors.AllowedMethods, cors.AllowedHeaders
	if len(methods) == 0 {
		methods = defaultCORSMethods
	}
	requested := strings.Fields(strings.ReplaceAll(x.r.Header.Get("Access-Control-Request-Headers"), ",", " "))
	if slices.Contains(headers, "*") {
		headers = requested
	}
	refused := slices.ContainsFunc(requested, func(name string) bool { return !containsFold(headers, name) })
	header := x.w.Header()
	if !refused && containsFold(methods, method) && x.allowOrigin(header) {
		setList(header, "Access-Control-Allow-Methods", methods)
		setList(header, "Access-Control-Allow-Headers", headers)
		if cors.MaxAgeSecs != nil {
			header.Set("Access-Control-Max-Age", strconv.Itoa(*cors.MaxAgeSecs))
		}
	}
	x.identify(header)
	x.w.WriteHeader(http.StatusNoContent)
	return true
}

func (x *exchange) markCORS(header http.Header) {
	if x.route.CORS != nil && x.allowOrigin(header) {
		setList(header, "Access-Control-Expose-Headers", x.route.CORS.ExposeHeaders)
	}
}

// allowOrigin reports whether the request's origin is allowed, and if so says it in the header.
func (x *exchange) allowOrigin(header http.Header) bool {
	cors, origin := x.route.CORS, x.r.Header.Get("Origin")
	if origin != "" && cors.AllowedOrigins[0] == "*" {
		origin = "*"
	}
	if !containsFold(cors.AllowedOrigins, origin) {
		return false
	}
	header.Set("Access-Control-Allow-Origin", origin)
	header.Add("Vary", "Origin")
	if cors.AllowCredentials {
		header.Set("Access-Control-Allow-Credentials", "true")
	}
	return true
}

func setList(header http.Header, name string, values []string) {
	if len(values) > 0 {
		header.Set(name, strings.Join(values, ", "))
	}
}
