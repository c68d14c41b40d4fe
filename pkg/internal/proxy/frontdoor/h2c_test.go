package frontdoor

import (
	"io"
	"net/http"
	"testing"
	"time"
)

// Go before 1.26.6 never cuts the silent connection, and 1.26.6 cuts both. go.mod asks for a later one.
func TestTheHeaderTimeoutCutsASilentConnectionButNoH2CStream(t *testing.T) {
	release := make(chan struct{})
	door := startDoor(t, http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) {
		_ = http.NewResponseController(writer).Flush()
		select {
		case <-release:
			_, _ = io.WriteString(writer, "whole")
		case <-request.Context().Done():
		}
	}), Options{HeaderTimeout: time.Second}, planOf(plainListener))

	response, err := door.client(80, 2, nil).Get("http://a.test/")
	check(t, err)
	defer response.Body.Close()
	readUntilClosed(t, door.dial(80))
	close(release)
	if body, err := io.ReadAll(response.Body); string(body) != "whole" {
		t.Errorf("the stream gave %q, %v", body, err)
	}
}
