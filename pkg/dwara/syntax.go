package dwara

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"
)

// IsReservedPath reports whether dwara answers the path itself, on every host, before any route.
func IsReservedPath(path string) bool {
	return path == "/healthz" || path == "/readyz" || path == "/metrics"
}

// ValidRequestHeaderName reports whether a request transform may name the header.
func ValidRequestHeaderName(name string) bool {
	return isToken(name) && !isFramingHeader(name) && !strings.EqualFold(name, "host")
}

// ValidResponseHeaderName reports whether a response transform may name the header.
func ValidResponseHeaderName(name string) bool {
	return isToken(name) && !isFramingHeader(name) && !strings.EqualFold(name, "content-encoding")
}

// ValidHeaderValue reports whether a transform or a respond action may write the value.
func ValidHeaderValue(value string) bool {
	return httpguts.ValidHeaderFieldValue(value) && utf8.ValidString(value)
}

func isFramingHeader(name string) bool {
	switch strings.ToLower(name) {
	case "content-length", "transfer-encoding", "connection", "keep-alive", "te", "trailer", "upgrade",
		"proxy-connection", "proxy-authenticate", "proxy-authorization":
		return true
	}
	return false
}

func isToken(text string) bool { return httpguts.ValidHeaderFieldName(text) }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func isVisibleASCII(text string) bool { return isPrintableASCII(text) && !strings.Contains(text, " ") }

func isQueryName(name string) bool {
	return name != "" && isVisibleASCII(name) && !strings.ContainsAny(name, "&=#")
}

func isQueryValue(value string) bool {
	return isPrintableASCII(value) && !strings.ContainsAny(value, "&#")
}
