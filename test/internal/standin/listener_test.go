package standin_test

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// listening gives a config without routes. The upstreams are named after their backends.
func listening(listeners string, upstreams ...string) string {
	for i, name := range upstreams {
		upstreams[i] = fmt.Sprintf("{name: %s, endpoints: [{<%[1]s>}]}", name)
	}
	return fmt.Sprintf("allow_empty_routes: true\nlisteners: [%s, {name: http, <http>}]\nupstreams: [%s]", listeners, strings.Join(upstreams, ", "))
}

func terminating(name, file, more string) string {
	return listening(fmt.Sprintf("{name: %s, <tls>, protocol: https, tls: {cert_file: DIR/%s.crt, key_file: DIR/%[2]s.key, %s}}", name, file, more))
}

func (g *gateway) awaitHandshake(serverName, want string) {
	g.t.Helper()
	g.must(g.Await(g.t.Context(), func() error { return g.handshake("tls", serverName).check(want) }))
}

func TestCertificatesMatchExactNamesOnly(t *testing.T) {
	g := newGateway(t)
	g.keyPair("default", "default.example")
	g.keyPair("named", "named.example")
	g.write("dwara.yaml", g.expand(terminating("tls", "default",
		`certificates: [{server_names: [a.example, "*.b.example"], cert_file: DIR/named.crt, key_file: DIR/named.key}]`)))
	g.launch()
	g.awaitHandshake("A.example", "named.example| h2")
	g.must(g.handshake("tls", "x.b.example").check("default.example"))
}

func TestReloadChangesCertificatesOnlyByRebinding(t *testing.T) {
	g := newGateway(t)
	g.keyPair("one", "one.example")
	g.keyPair("two", "two.example")
	g.start(terminating("tls", "one", ""))
	g.reconfigure(terminating("tls", "two", ""))
	g.must(g.handshake("tls", "").check("one.example"))
	g.reconfigure(terminating("renamed", "two", ""))
	g.awaitHandshake("", "two.example")
}

func TestCertificatePathsOfTheStartAreWatched(t *testing.T) {
	g := newGateway(t)
	g.keyPair("pair", "one.example")
	g.start(terminating("tls", "pair", ""))
	g.keyPair("pair", "two.example")
	g.awaitHandshake("", "two.example")
}

func TestBadKeyPairClosesOnlyItsListener(t *testing.T) {
	g := newGateway(t)
	g.start(terminating("tls", "missing", ""))
	g.must(g.handshake("tls", "").check("refused"))
	g.must(answer(g.Output()).check("listener_bind_failed"))
}

func TestPassthroughFollowsExactNamesAndReloads(t *testing.T) {
	g := newGateway(t)
	g.tlsBackend("a", "first.example")
	g.tlsBackend("b", "second.example")
	to := func(upstream string) string {
		return listening("{name: tls, <tls>, protocol: https, tls: {mode: passthrough, sni_routes: [{server_names: [a.example], upstream: "+upstream+"}]}}", "a", "b")
	}
	g.start(to("a"))
	g.must(g.handshake("tls", "a.example").check("first.example"))
	g.must(g.handshake("tls", "x.a.example").check("failed"))
	g.reconfigure(to("b"))
	g.must(g.handshake("tls", "a.example").check("second.example"))
}

// exchange sends raw text to a listener, and returns the first answer.
func (g *gateway) exchange(network, listener, text string) answer {
	conn, err := net.Dial(network, g.address(listener))
	g.must(err)
	defer conn.Close()
	_, _ = io.WriteString(conn, text) // A failure shows in the answer.
	if network == "udp" {
		g.must(conn.SetDeadline(time.Now().Add(time.Second)))
	}
	buffer := make([]byte, 4096)
	size, _ := conn.Read(buffer)
	return answer(buffer[:size])
}

const rawRequest = "GET /readyz HTTP/1.1\r\nHost: a\r\n\r\n"

func TestTCPListenerKeepsItsUpstreamButFollowsEndpoints(t *testing.T) {
	g := newGateway(t, "a", "b", "c")
	to := func(upstream string) string {
		return listening("{name: tcp, <tcp>, protocol: tcp, l4: {upstream: "+upstream+"}}", "a", "b")
	}
	g.start(to("a"))
	g.reconfigure(to("b"))
	g.must(g.exchange("tcp", "tcp", rawRequest).check("backend=a"))
	g.reconfigure(strings.Replace(to("b"), "<a>", "<c>", 1))
	g.must(g.exchange("tcp", "tcp", rawRequest).check("backend=c"))
}

func TestUDPIsRelayed(t *testing.T) {
	g := newGateway(t)
	backend, err := net.ListenPacket("udp", g.address("a"))
	g.must(err)
	defer backend.Close()
	go func() {
		buffer := make([]byte, 16)
		for size, from, err := backend.ReadFrom(buffer); err == nil; size, from, err = backend.ReadFrom(buffer) {
			_, _ = backend.WriteTo(append(buffer[:size], " pong"...), from)
		}
	}()
	g.start(listening("{name: udp, <udp>, protocol: udp, l4: {upstream: a}}", "a"))
	fleet.Eventually(t, func() error { return g.exchange("udp", "udp", "ping").check("ping pong") })
}

func TestProxyProtocolIsRequiredOnceOn(t *testing.T) {
	g := newGateway(t)
	g.start(listening("{name: proxied, <proxied>, proxy_protocol: true}"))
	g.must(g.exchange("tcp", "proxied", "PROXY TCP4 10.0.0.1 10.0.0.2 1 2\r\n"+rawRequest).check("200 OK"))
	g.must(g.exchange("tcp", "proxied", rawRequest).check("!200 OK"))
}
