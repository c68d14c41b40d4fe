package engine_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestBodiesStreamBothWaysWithTrailers(t *testing.T) {
	for _, name := range []string{"a", "h2c"} {
		for _, clientHTTP2 := range []bool{false, true} {
			p := newProxy(t)
			p.client.Protocols = new(http.Protocols)
			p.client.Protocols.SetUnencryptedHTTP2(clientHTTP2)
			p.client.Protocols.SetHTTP1(!clientHTTP2)
			p.pod("10.0.0.1", func(writer http.ResponseWriter, request *http.Request) {
				controller := http.NewResponseController(writer)
				_ = controller.EnableFullDuplex()
				for lines := bufio.NewScanner(request.Body); controller.Flush() == nil && lines.Scan(); {
					fmt.Fprintln(writer, lines.Text())
				}
				writer.Header().Set(http.TrailerPrefix+"X-Sum", request.Trailer.Get("X-Sum"))
			})
			p.apply(service(name, "10.0.0.1"), route("HTTPRoute", "r", `{`+to(name)+`, retry: {attempts: 1}}`))
			reader, writer := io.Pipe()
			request := p.request("POST /", io.MultiReader(strings.NewReader("first\n"), reader))
			request.Trailer = http.Header{"X-Sum": {"7"}}
			response, err := p.client.RoundTrip(request)
			p.must(err)
			answers := bufio.NewScanner(response.Body)
			for _, line := range []string{"first", "second"} {
				if !answers.Scan() || answers.Text() != line {
					t.Fatalf("%s: got %q, want %q: %v", name, answers.Text(), line, answers.Err())
				}
				if line == "first" {
					fmt.Fprintln(writer, "second")
				}
			}
			if p.must(writer.Close()); answers.Scan() || response.Trailer.Get("X-Sum") != "7" {
				t.Errorf("%s, HTTP/2 %t: got the trailers %v: %v", name, clientHTTP2, response.Trailer, answers.Err())
			}
			p.must(response.Body.Close())
		}
	}
}

func TestAnEarlyAnswerReachesAClientThatStillSends(t *testing.T) {
	p := newProxy(t)
	p.rawPod("10.0.0.1", func(connection net.Conn, reader *bufio.Reader) {
		_, _ = http.ReadRequest(reader)
		_, _ = io.WriteString(connection, "HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n")
		_, _ = io.Copy(io.Discard, reader)
	})
	p.apply(service("a", "10.0.0.1"), route("HTTPRoute", "r", `{`+to("a")+`}`))
	reader, writer := io.Pipe()
	defer writer.Close()
	if got, err := p.try(p.request("POST /", io.MultiReader(strings.NewReader("start"), reader))); got.status != http.StatusUnauthorized {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAWebSocketOutlivesItsRoute(t *testing.T) {
	p := newProxy(t)
	p.pod("10.0.0.1", func(writer http.ResponseWriter, request *http.Request) {
		if socket, err := websocket.Accept(writer, request, nil); err == nil {
			stream := websocket.NetConn(t.Context(), socket, websocket.MessageText)
			defer stream.Close()
			_, _ = io.Copy(stream, stream)
		}
	})
	p.apply(service("h2c", "10.0.0.1"), route("HTTPRoute", "r", `{`+to("h2c")+`}`))
	socket, _, err := websocket.Dial(t.Context(), "ws://"+p.address(80), nil) //nolint:bodyclose // The library owns the body.
	p.must(err)
	defer func() { _ = socket.CloseNow() }()
	p.apply(route("HTTPRoute", "r", `{`+to("missing")+`}`))
	p.must(socket.Write(t.Context(), websocket.MessageText, []byte("hello")))
	if _, got, err := socket.Read(t.Context()); string(got) != "hello" {
		t.Errorf("got %q, %v", got, err)
	}
}

func (p *proxy) dial(network string, port int32) (ask func() string) {
	connection, err := net.Dial(network, p.address(port))
	p.must(err)
	p.Cleanup(func() { _ = connection.Close() })
	return func() string {
		p.must(connection.SetDeadline(time.Now().Add(30 * time.Second)))
		_, _ = connection.Write([]byte("?"))
		buffer := make([]byte, 64)
		size, _ := connection.Read(buffer)
		return string(buffer[:size])
	}
}

func TestATCPRouteChangesWhileItsConnectionsStay(t *testing.T) {
	p := newProxy(t)
	for _, ip := range []string{"10.0.0.1", "10.0.0.2"} {
		p.rawPod(ip, func(connection net.Conn, reader *bufio.Reader) {
			for _, err := reader.ReadByte(); err == nil; _, err = reader.ReadByte() {
				_, _ = io.WriteString(connection, ip)
			}
		})
	}
	if got := p.dial("tcp", 5432)(); got != "" {
		t.Errorf("a port without a route answered %q", got)
	}
	p.apply(service("a", "10.0.0.1"), service("b", "10.0.0.2", refusingPod), route("TCPRoute", "r", `{`+to("a")+`}`))
	old := p.dial("tcp", 5432)
	before := old()
	p.apply(route("TCPRoute", "r", `{`+to("b")+`}`))
	if got := []string{before, old(), p.dial("tcp", 5432)(), p.dial("tcp", 5432)()}; !slices.Equal(got, []string{"10.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.2"}) {
		t.Errorf("got %v", got)
	}
}

func TestAUDPFlowKeepsItsPodUntilTheRouteLeadsElsewhere(t *testing.T) {
	p := newProxy(t)
	for _, ip := range []string{"10.0.0.1", "10.0.0.2", "10.0.0.3"} {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		p.must(err)
		defer socket.Close()
		p.pods.Store(ip, socket.LocalAddr().String())
		go func() {
			for _, from, err := socket.ReadFrom(make([]byte, 8)); err == nil; _, from, err = socket.ReadFrom(make([]byte, 8)) {
				_, _ = socket.WriteTo([]byte(ip), from)
			}
		}()
	}
	p.apply(service("a", "10.0.0.1"), service("b", "10.0.0.3"), route("UDPRoute", "r", `{`+to("a")+`}`))
	ask := p.dial("udp", 53)
	got := []string{ask()}
	p.apply(service("a", "10.0.0.1", "10.0.0.2"))
	got = append(got, ask(), ask())
	p.apply(route("UDPRoute", "r", `{`+to("b")+`}`))
	if got = append(got, ask()); !slices.Equal(got, []string{"10.0.0.1", "10.0.0.1", "10.0.0.1", "10.0.0.3"}) {
		t.Errorf("got %v", got)
	}
}
