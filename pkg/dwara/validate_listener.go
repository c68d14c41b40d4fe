package dwara

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

func (v *validator) listener(l *Listener) {
	v.enter("listener", l.Name)
	v.require(!isBlank(l.Address), "address", "must not be blank")
	v.between("port", l.Port, 1, math.MaxUint16)
	socket := l.Address + ":" + strconv.Itoa(l.Port)
	v.require(!v.sockets[socket], "port", "another listener has the same address and port")
	v.sockets[socket] = true

	protocol := cmp.Or(l.Protocol, ListenerHTTP)
	v.oneOf("protocol", protocol, ListenerHTTP, ListenerHTTPS, ListenerTCP, ListenerUDP)
	if l.TLS != nil {
		v.oneOf("tls.mode", cmp.Or(l.TLS.Mode, TLSTerminate), TLSTerminate, TLSPassthrough)
		v.sniRoutes(l.TLS.SNIRoutes)
	}
	switch {
	case protocol == ListenerTCP || protocol == ListenerUDP:
		v.l4(l)
	case l.L4 != nil:
		v.fail("l4", "needs protocol tcp or udp")
	case protocol != ListenerHTTPS:
		v.require(l.TLS == nil, "tls", "needs protocol https")
	case l.TLS == nil:
		v.fail("tls", "is required for protocol https")
	case l.TLS.Mode == TLSPassthrough:
		v.passthrough(l)
	default:
		v.termination(l.TLS)
	}
	if h2 := l.HTTP2; h2 != nil {
		v.between("http2.initial_stream_window_size", h2.InitialStreamWindowSize, 0, 16<<20)
		v.between("http2.initial_connection_window_size", h2.InitialConnectionWindowSize, 0, 64<<20)
		v.between("http2.max_concurrent_streams", h2.MaxConcurrentStreams, 0, 1_000_000)
	}
}

func (v *validator) termination(tls *TLS) {
	if tls.CertFile != "" || tls.KeyFile != "" || len(tls.Certificates) == 0 {
		v.require(!isBlank(tls.CertFile) && !isBlank(tls.KeyFile), "tls", "needs both cert_file and key_file")
	}
	v.require(len(tls.SNIRoutes) == 0, "tls.sni_routes", "needs mode passthrough")
	seen := map[string]bool{}
	for _, c := range tls.Certificates {
		v.require(!isBlank(c.CertFile) && !isBlank(c.KeyFile), "tls.certificates", "needs both cert_file and key_file")
		v.serverNames("tls.certificates.server_names", c.ServerNames, seen)
	}
}

func (v *validator) passthrough(l *Listener) {
	tls := l.TLS
	v.require(tls.CertFile+tls.KeyFile+tls.ClientCAFile == "" && len(tls.Certificates) == 0,
		"tls", "passthrough takes no certificate")
	v.require(!l.ProxyProtocol, "proxy_protocol", "does not work with passthrough")
}

func (v *validator) sniRoutes(routes []SNIRoute) {
	seen := map[string]bool{}
	for _, route := range routes {
		v.serverNames("tls.sni_routes.server_names", route.ServerNames, seen)
		refer(v, "tls.sni_routes.upstream", v.upstreams, route.Upstream)
	}
}

func (v *validator) serverNames(field string, names []string, seen map[string]bool) {
	v.require(len(names) > 0, field, "must not be empty")
	for _, name := range names {
		if name = strings.ToLower(name); isBlank(name) || seen[name] {
			v.fail(field, "%q is blank or repeated", name)
		}
		seen[name] = true
	}
}

func (v *validator) l4(l *Listener) {
	if l.L4 == nil {
		v.fail("l4", "is required for protocol %s", l.Protocol)
		return
	}
	v.between("l4.session_timeout_s", l.L4.SessionTimeoutS, 0, maxU64)
	v.between("l4.max_sessions", l.L4.MaxSessions, 0, maxU64)
	if l.L4.Upstream != "" {
		refer(v, "l4.upstream", v.upstreams, l.L4.Upstream)
	}
	var routes []SNIRoute
	if l.TLS != nil {
		routes = l.TLS.SNIRoutes
	}
	if !l.L4.SNIRouting {
		v.require(l.L4.Upstream != "", "l4", "needs upstream or sni_routing")
		v.require(l.TLS == nil || len(routes) > 0, "tls", "is useless without sni_routes")
		return
	}
	v.require(l.Protocol == ListenerTCP, "l4.sni_routing", "needs protocol tcp")
	v.require(len(routes) > 0, "l4.sni_routing", "needs tls.sni_routes")
	for _, route := range routes {
		if u := v.upstreams[route.Upstream]; u != nil && !u.usesTLS() {
			v.fail("tls.sni_routes.upstream", "%q must have protocol https or http2", u.Name)
		}
	}
}
