package frontdoor

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
)

// clientOf follows X-Forwarded-For from its end for as long as the hops are trusted.
func clientOf(from *conn, header http.Header, trusted []netip.Prefix) doorplan.Client {
	client := doorplan.Client{IP: from.peer, ForwardedFor: from.peer}
	if !from.trusted {
		return client
	}
	chain := strings.Join(header["X-Forwarded-For"], ", ")
	if chain == "" {
		return client
	}
	client.ForwardedFor = chain + ", " + from.peer
	for _, hop := range slices.Backward(strings.Split(chain, ",")) {
		address, valid := parseHop(strings.TrimSpace(hop))
		if !valid {
			break
		}
		if client.IP = address.String(); !contains(trusted, address) {
			break
		}
	}
	return client
}

// parseHop allows a port, which some load balancers add.
func parseHop(hop string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(hop)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(hop)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone(""), address.IsValid()
}

func contains(prefixes []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

// describeOrigin tells the backend how the client reached us. Only a trusted proxy may say otherwise.
func (e *exchange) describeOrigin(out http.Header) {
	for name := range out {
		if claimsOrigin(name) && (!e.conn.trusted || strings.Contains(name, "_")) {
			delete(out, name)
		}
	}
	scheme := "http"
	if e.conn.port.tls {
		scheme = "https"
	}
	values := []string{scheme, e.request.Host, e.conn.port.label}
	for i, name := range [...]string{"X-Forwarded-Proto", "X-Forwarded-Host", "X-Forwarded-Port"} {
		out[name] = values[i : i+1 : i+1]
	}
	if !e.conn.trusted {
		return
	}
	for _, name := range [...]string{"X-Forwarded-Proto", "X-Forwarded-Host", "X-Forwarded-Port", "Forwarded"} {
		if claimed, sent := e.request.Header[name]; sent {
			out[name] = claimed
		}
	}
}

// claimsOrigin takes an underscore for a hyphen, as CGI and its heirs do.
func claimsOrigin(name string) bool {
	if name == "" || name[0] != 'X' {
		return false
	}
	if strings.Contains(name, "_") {
		name = http.CanonicalHeaderKey(strings.ReplaceAll(name, "_", "-"))
	}
	return name == "X-Real-Ip" || strings.HasPrefix(name, "X-Forwarded-")
}
