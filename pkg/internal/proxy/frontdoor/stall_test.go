package frontdoor

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func readUntilClosed(t *testing.T, connection net.Conn) string {
	t.Helper()
	received, err := io.ReadAll(connection)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("the connection is still open, after %q", received)
	}
	return string(received)
}

func TestClientsThatStopSendingAreCutOff(t *testing.T) {
	const brief = 100 * time.Millisecond
	for name, test := range map[string]struct {
		options      Options
		port         int32
		sent, answer string
	}{
		"PROXY header":   {Options{HeaderTimeout: brief, ProxyProtocol: true}, 80, "PROX", ""},
		"handshake":      {Options{HeaderTimeout: brief}, 443, "\x16\x03\x01", ""},
		"first byte":     {Options{HeaderTimeout: brief}, 80, "", ""},
		"headers":        {Options{HeaderTimeout: brief}, 80, "GET / HTTP/1.1\r\nHost: a.test\r\n", ""},
		"body":           {Options{StallTimeout: brief}, 80, "PUT / HTTP/1.1\r\nHost: a.test\r\nContent-Length: 9\r\n\r\nab", "HTTP/1.1 408"},
		"a refused body": {Options{StallTimeout: brief}, 80, "PUT / HTTP/1.1\r\nHost: a..test\r\nContent-Length: 9\r\n\r\nab", "HTTP/1.1 400"},
		"next request":   {Options{IdleTimeout: brief}, 80, "GET / HTTP/1.1\r\nHost: a.test\r\n\r\n", "HTTP/1.1 200"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reader := http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { _, _ = io.Copy(io.Discard, request.Body) })
			connection := startDoor(t, reader, test.options, securePlan(selfSigned(t, "a.test"))).dial(test.port)
			_, err := io.WriteString(connection, test.sent)
			check(t, err)
			if got := readUntilClosed(t, connection); !strings.HasPrefix(got, test.answer) {
				t.Errorf("the answer is %q, want %q", got, test.answer)
			}
		})
	}
}

func TestClientsThatStopReadingAreCutOff(t *testing.T) {
	for _, major := range []int{1, 2} {
		cutOff := make(chan error, 1)
		door := startDoor(t, http.HandlerFunc(func(writer http.ResponseWriter, _ *http.Request) {
			var err error
			for chunk := make([]byte, 1<<16); err == nil; {
				_, err = writer.Write(chunk)
			}
			cutOff <- err
		}), Options{StallTimeout: 500 * time.Millisecond}, planOf(plainListener))

		response, err := door.client(80, major, nil).Get("http://a.test/")
		check(t, err)
		_ = await(t, "the door to let go of dwara", cutOff)
		if _, err := io.Copy(io.Discard, response.Body); err == nil {
			t.Errorf("HTTP/%d: a response that was cut short looks whole", major)
		}
		_ = response.Body.Close()
	}
}

func TestASlowBackendIsNotAStall(t *testing.T) {
	const limit = 300 * time.Millisecond
	door := startDoor(t, http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(writer, request.Body)
		_ = http.NewResponseController(writer).Flush()
		time.Sleep(2 * limit)
		_, _ = io.WriteString(writer, " last")
	}), Options{StallTimeout: limit}, planOf(plainListener))

	for _, major := range []int{1, 2} {
		response, err := door.client(80, major, nil).Post("http://a.test/", "text/plain", strings.NewReader("first"))
		check(t, err)
		if body, err := io.ReadAll(response.Body); string(body) != "first last" {
			t.Errorf("HTTP/%d: got %q, %v", major, body, err)
		}
		check(t, response.Body.Close())
	}
}
