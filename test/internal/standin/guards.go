package standin

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

// Each guard answers the request itself if it returns false.

func (x *exchange) allowsMethod() bool {
	if len(x.route.Methods) == 0 || containsFold(x.route.Methods, x.r.Method) {
		return true
	}
	x.w.Header().Set("Allow", strings.Join(x.route.Methods, ", "))
	x.refuse(http.StatusMethodNotAllowed, "method_not_allowed")
	return false
}

func (x *exchange) withinLimits() bool {
	limits := x.route.Limits
	if limits == nil {
		return true
	}
	exceeds := func(have, limit int) bool { return limit > 0 && have > limit }
	if exceeds(countLines(x.request.Header), limits.MaxHeaderCount) || exceeds(countBytes(x.request.Header), limits.MaxHeaderBytes) {
		x.refuse(http.StatusRequestHeaderFieldsTooLarge, "headers_too_large")
		return false
	}
	if exceeds(int(x.r.ContentLength), limits.MaxBodyBytes) {
		x.refuse(http.StatusRequestEntityTooLarge, "body_too_large")
		return false
	}
	if limits.MaxBodyBytes > 0 {
		x.r.Body = http.MaxBytesReader(nil, x.r.Body, int64(limits.MaxBodyBytes))
	}
	return true
}

func (x *exchange) authorized() bool {
	for _, a := range []*dwara.Authorization{x.route.Authorization, x.services[x.route.Service].Authorization} {
		if a == nil {
			continue
		}
		acl, client := a.IPACL, x.clientIP()
		if covers(acl.Deny, client) || acl.Default == dwara.ACLDeny && !covers(acl.Allow, client) {
			x.refuse(http.StatusForbidden, "forbidden")
			return false
		}
	}
	return true
}

// clientIP is the nearest address that is not a trusted proxy's.
func (x *exchange) clientIP() string {
	chain := strings.Split(x.forwardedFor(), ",")
	for len(chain) > 1 && covers(x.config.TrustedProxies, strings.TrimSpace(chain[len(chain)-1])) {
		chain = chain[:len(chain)-1]
	}
	return strings.TrimSpace(chain[len(chain)-1])
}

func (x *exchange) forwardedFor() string {
	if inbound := x.request.Header.Get("X-Forwarded-For"); inbound != "" && covers(x.config.TrustedProxies, x.peer) {
		return inbound + ", " + x.peer
	}
	return x.peer
}

func covers(blocks []string, ip string) bool {
	address, err := netip.ParseAddr(ip)
	return err == nil && slices.ContainsFunc(blocks, func(block string) bool {
		single, _ := netip.ParseAddr(block)
		prefix, _ := netip.ParsePrefix(block)
		return single == address || prefix.Contains(address)
	})
}

func containsFold(list []string, wanted string) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return strings.EqualFold(entry, wanted) })
}

func countLines(header http.Header) (count int) {
	for _, values := range header {
		count += len(values)
	}
	return count
}

func countBytes(header http.Header) (count int) {
	for name, values := range header {
		for _, value := range values {
			count += len(name) + len(value)
		}
	}
	return count
}
