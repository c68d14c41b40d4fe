package standin_test

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/util/cert"

	"fleetgate.dev/fleetgate/test/dwaratest"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

var program = sync.OnceValues(func() (string, error) {
	if binary := os.Getenv("DWARA_BIN"); binary != "" {
		return binary, nil
	}
	return fleet.Build("./test/internal/standin/cmd/standin")
})

// gateway is a dwara process, or the stand-in's, seen only from outside.
//
// Its configs are templates. <name> is an endpoint or a listener's socket: that of the backend of that name if there is
// one, or else a free one. DIR is the config's folder.
type gateway struct {
	*fleet.Process
	t       *testing.T
	dir     string
	sockets map[string]string
}

func newGateway(t *testing.T, backends ...string) *gateway {
	t.Parallel()
	g := &gateway{t: t, dir: t.TempDir(), sockets: map[string]string{}}
	for _, name := range backends {
		g.backend(name, echo(name))
	}
	return g
}

func (g *gateway) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *gateway) address(name string) string {
	if g.sockets[name] == "" {
		g.sockets[name] = fleet.FreeAddress()
	}
	return g.sockets[name]
}

func (g *gateway) expand(template string) []byte {
	for strings.Contains(template, "<") {
		before, rest, _ := strings.Cut(template, "<")
		name, after, _ := strings.Cut(rest, ">")
		host, port, _ := net.SplitHostPort(g.address(name))
		template = fmt.Sprintf("%saddress: %s, port: %s%s", before, host, port, after)
	}
	return []byte(strings.ReplaceAll(template, "DIR", g.dir))
}

// write replaces a file by renaming.
func (g *gateway) write(name string, content []byte) {
	g.t.Helper()
	path := filepath.Join(g.dir, name)
	g.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path+".new", content, 0o600), os.Rename(path+".new", path)))
}

func (g *gateway) configure(template string) {
	g.t.Helper()
	dwaratest.CheckFile(g.t, g.expand(template))
	g.write("dwara.yaml", g.expand(template))
}

func (g *gateway) launch() {
	g.t.Helper()
	binary, err := program()
	g.must(err)
	command := fleet.Command(context.Background(), binary)
	command.Env = append(command.Env, "DWARA_CONFIG="+filepath.Join(g.dir, "dwara.yaml"))
	g.Process, err = fleet.StartProcess(command)
	g.must(err)
	g.t.Cleanup(func() {
		if g.Kill(); g.t.Failed() || strings.Contains(g.Output(), "DATA RACE") {
			g.t.Errorf("the gateway's log:\n%s", g.Output())
		}
	})
}

// start takes a config whose last TCP listener is <http>.
func (g *gateway) start(template string) {
	g.t.Helper()
	g.configure(template)
	g.launch()
	g.await("/readyz", "200")
}

// reload waits until the gateway has logged the code once more.
func (g *gateway) reload(code string, trigger func()) {
	g.t.Helper()
	before := strings.Count(g.Output(), `"`+code+`"`)
	trigger()
	g.must(g.Await(g.t.Context(), func() error {
		if strings.Count(g.Output(), `"`+code+`"`) == before {
			return fmt.Errorf("no %s in the log", code)
		}
		return nil
	}))
}

func (g *gateway) reconfigure(template string) {
	g.t.Helper()
	g.reload("config_reloaded", func() { g.configure(template) })
}

func (g *gateway) await(request, want string) {
	g.t.Helper()
	g.must(g.Await(g.t.Context(), func() error { return g.send(http1, request).check(want) }))
}

// expect sends "[METHOD ]TARGET[|Name: value]...", and wants "TEXT[|TEXT]..." in the answer, or not after a "!".
func (g *gateway) expect(request, want string) {
	g.t.Helper()
	g.expectOver(http1, request, want)
}

func (g *gateway) expectOver(protocol func(*http.Protocols, bool), request, want string) {
	g.t.Helper()
	if err := g.send(protocol, request).check(want); err != nil {
		g.t.Errorf("%s: %v", request, err)
	}
}

var http1, h2c = (*http.Protocols).SetHTTP1, (*http.Protocols).SetUnencryptedHTTP2

// answer is a status code, then header lines, then a body; or an error.
type answer string

func (a answer) check(want string) error {
	for part := range strings.SplitSeq(want, "|") {
		text, absent := strings.CutPrefix(part, "!")
		isStatus := len(text) == 3 && strings.Trim(text, "0123456789") == ""
		if found := strings.HasPrefix(string(a), text) || !isStatus && strings.Contains(string(a), text); found == absent {
			return fmt.Errorf("want %q in:\n%s", part, a)
		}
	}
	return nil
}

func (g *gateway) send(protocol func(*http.Protocols, bool), description string) answer {
	lines := strings.Split(description, "|")
	method, target, _ := strings.Cut(lines[0], "/")
	var body io.Reader
	if method = cmp.Or(strings.TrimSpace(method), http.MethodGet); method == http.MethodPost {
		body = strings.NewReader("payload")
	}
	request, err := http.NewRequestWithContext(g.t.Context(), method, "http://"+g.address("http")+"/"+target, body)
	g.must(err)
	for _, line := range lines[1:] {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Add(name, value)
	}
	request.Host = request.Header.Get("Host")
	transport := &http.Transport{Protocols: new(http.Protocols)}
	protocol(transport.Protocols, true)
	defer transport.CloseIdleConnections()
	response, err := transport.RoundTrip(request)
	if err != nil {
		return answer(err.Error())
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	var text strings.Builder
	fmt.Fprintln(&text, response.StatusCode)
	g.must(errors.Join(response.Header.Write(&text), response.Trailer.Write(&text)))
	return answer(text.String() + string(content))
}

// echo answers with what it received, each header as "Name":["value"].
func echo(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "backend=%s; proto=%s; host=%s; target=%s; body=%s; ", name, r.Proto, r.Host, r.RequestURI, body)
		_ = json.NewEncoder(w).Encode(r.Header)
	}
}

func (g *gateway) backend(name string, handler http.HandlerFunc) {
	server := httptest.NewUnstartedServer(handler)
	server.Config.Protocols = new(http.Protocols)
	http1(server.Config.Protocols, true)
	h2c(server.Config.Protocols, true)
	server.Start()
	g.t.Cleanup(server.Close)
	g.sockets[name] = server.Listener.Addr().String()
}

// keyPair writes FILE.crt and FILE.key.
func (g *gateway) keyPair(file, host string) tls.Certificate {
	chain, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
	g.must(err)
	g.write(file+".crt", chain)
	g.write(file+".key", key)
	pair, err := tls.X509KeyPair(chain, key)
	g.must(err)
	return pair
}

func (g *gateway) tlsBackend(name, host string) {
	server := httptest.NewUnstartedServer(echo(name))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{g.keyPair(name, host)}}
	server.StartTLS()
	g.t.Cleanup(server.Close)
	g.sockets[name] = server.Listener.Addr().String()
}

// handshake returns the host of the certificate that a listener shows, and the protocol it chose; or an error.
func (g *gateway) handshake(listener, serverName string) answer {
	conn, err := tls.Dial("tcp", g.address(listener), &tls.Config{ServerName: serverName, InsecureSkipVerify: true, NextProtos: []string{"http/1.1", "h2"}})
	if err != nil {
		return answer("failed: " + err.Error())
	}
	defer conn.Close()
	state := conn.ConnectionState()
	return answer(state.PeerCertificates[0].Subject.CommonName + " " + state.NegotiatedProtocol)
}

// oneBackend is the end of a config whose routes use the service "a".
const oneBackend = `
listeners: [{name: http, <http>}]
services: [{name: a, upstream: a}]
upstreams: [{name: a, endpoints: [{<a>}]}]
`

// route is a list entry for a path prefix. Unless the fields say otherwise, it proxies to the service "a".
func route(prefix, fields string) string {
	if !strings.Contains(fields, "action:") {
		fields += " action: {type: proxy},"
	}
	if !strings.Contains(fields, "service:") {
		fields += " service: a,"
	}
	return fmt.Sprintf("\n- {%s name: %q, match: {path: {type: regex, value: '/{0}^%[2]s'}}}", fields, prefix)
}
