package dwara

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

func (v *validator) transforms(t *Transforms) {
	if t == nil {
		return
	}
	v.require(*t != Transforms{}, "transforms", "must not be empty")
	if request := t.Request; request != nil {
		v.require(*request != RequestTransforms{}, "transforms.request", "must not be empty")
		v.ops("transforms.request.headers", request.Headers, ValidRequestHeaderName, ValidHeaderValue, strings.EqualFold)
		v.ops("transforms.request.query", request.Query, isQueryName, isQueryValue, func(a, b string) bool { return a == b })
	}
	if response := t.Response; response != nil {
		v.require(response.Headers != nil, "transforms.response", "must not be empty")
		v.ops("transforms.response.headers", response.Headers, ValidResponseHeaderName, ValidHeaderValue, strings.EqualFold)
	}
}

func (v *validator) ops(field string, ops *Ops, validName, validValue func(string) bool, same func(a, b string) bool) {
	if ops == nil {
		return
	}
	v.require(len(ops.Set)+len(ops.Add)+len(ops.Rename)+len(ops.Remove) > 0, field, "must not be empty")
	v.pairs(field, ops.Set, validName, validValue)
	v.pairs(field, ops.Add, validName, validValue)
	v.pairs(field, ops.Rename, validName, validName)
	v.all(field, ops.Remove, validName, "an allowed name")
	for _, from := range sortedKeys(ops.Rename) {
		if same(from, ops.Rename[from]) {
			v.fail(field, "%q is renamed to itself", from)
		}
	}
}

func (v *validator) pairs(field string, pairs map[string]string, validName, validValue func(string) bool) {
	for _, name := range sortedKeys(pairs) {
		if !validName(name) {
			v.fail(field, "%q is not an allowed name", name)
		} else if !validValue(pairs[name]) {
			v.fail(field, "the value of %q is not allowed", name)
		}
	}
}

func (v *validator) cors(c *CORS) {
	if c == nil {
		return
	}
	anyOrigin := slices.Equal(c.AllowedOrigins, []string{"*"})
	v.require(len(c.AllowedOrigins) > 0, "cors.allowed_origins", "must not be empty")
	if !anyOrigin {
		v.all("cors.allowed_origins", c.AllowedOrigins, isOrigin, "an http or https origin")
	}
	v.all("cors.allowed_methods", c.AllowedMethods, isToken, "a method")
	v.all("cors.allowed_headers", c.AllowedHeaders, isToken, "a header name")
	v.all("cors.expose_headers", c.ExposeHeaders, isToken, "a header name")
	v.require(!slices.Contains(c.ExposeHeaders, "*"), "cors.expose_headers", `must not hold "*"`)
	if c.AllowCredentials {
		v.require(!anyOrigin && !slices.Contains(c.AllowedHeaders, "*"), "cors.allow_credentials", `does not go with "*"`)
	}
	if c.MaxAgeSecs != nil {
		v.between("cors.max_age_secs", *c.MaxAgeSecs, 0, maxU64)
	}
}

func isOrigin(origin string) bool {
	parsed, err := url.Parse(origin)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "" &&
		(parsed.Path == "" || parsed.Path == "/") && !strings.ContainsAny(origin, "?#@*")
}

func (v *validator) mirror(m *Mirror) {
	if m != nil {
		refer(v, "mirror.upstream", v.upstreams, m.Upstream)
		v.between("mirror.percentage", m.Percentage, 0, 100)
		v.between("mirror.timeout_ms", m.TimeoutMS, 0, maxU64)
	}
}

func (v *validator) faultInjection(f *FaultInjection) {
	if f == nil {
		return
	}
	v.require(*f != FaultInjection{}, "fault_injection", "needs abort or delay")
	if f.Abort != nil {
		v.between("fault_injection.abort.percentage", f.Abort.Percentage, 0, 100)
		v.between("fault_injection.abort.status", f.Abort.Status, 100, 599)
	}
	if f.Delay != nil {
		v.between("fault_injection.delay.percentage", f.Delay.Percentage, 0, 100)
		v.between("fault_injection.delay.fixed_ms", f.Delay.FixedMS, 1, 300_000)
	}
}

func (v *validator) webSocket(w *WebSocket) {
	if w == nil {
		return
	}
	valid := func(origin string) bool { return origin != "" && len(origin) <= 256 && isPrintableASCII(origin) }
	v.all("websocket.origins", w.Origins, valid, "1 to 256 printable ASCII characters")
	v.between("websocket.max_frames_per_sec", w.MaxFramesPerSec, 0, 100_000)
	v.between("websocket.idle_timeout_s", w.IdleTimeoutS, 0, 86_400)
	v.between("websocket.max_frame_size_bytes", w.MaxFrameSizeBytes, 0, 16<<20)
}

func (v *validator) limits(l *Limits) {
	if l != nil {
		v.require(*l != Limits{}, "limits", "must not be empty")
		v.between("limits.max_body_bytes", l.MaxBodyBytes, 0, maxU64)
		v.between("limits.max_header_count", l.MaxHeaderCount, 0, maxU32)
		v.between("limits.max_header_bytes", l.MaxHeaderBytes, 0, maxU64)
	}
}

func (v *validator) authorization(a *Authorization) {
	if a == nil {
		return
	}
	if a.IPACL == nil {
		v.fail("authorization", "must not be empty")
		return
	}
	isNarrow := func(text string) bool {
		prefix, _ := netip.ParsePrefix(text)
		return isIPOrCIDR(text) && prefix.Bits() != 0
	}
	v.all("authorization.ip_acl.allow", a.IPACL.Allow, isNarrow, "an IP address or a CIDR narrower than /0")
	v.all("authorization.ip_acl.deny", a.IPACL.Deny, isIPOrCIDR, "an IP address or a CIDR")
	v.oneOf("authorization.ip_acl.default", a.IPACL.Default, "", ACLAllow, ACLDeny)
}
