package local

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"fleetgate.dev/fleetgate/pkg/internal/insight/manifest"
	"fleetgate.dev/fleetgate/pkg/internal/insight/translate"
)

const manifests = `
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: web}, spec: {controllerName: fleetgate.dev/dwara}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: web}, spec: {gatewayClassName: web, listeners: [{name: http, port: 80, protocol: HTTP}]}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: cart}, spec: {parentRefs: [{name: web}], rules: [
 {matches: [{path: {value: /cart}}], backendRefs: [{name: cart, port: 80}]},
 {matches: [{path: {value: /old}}], filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplaceFullPath, replaceFullPath: /cart}}}]}]}}
`

type output struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (o *output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.Write(data)
}

// await returns the first text that matches a pattern.
func (o *output) await(t *testing.T, pattern string) (found string) {
	t.Helper()
	var text string
	if wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		text = o.text.String()
		found = regexp.MustCompile(pattern).FindString(text)
		return found != "", nil
	}) != nil {
		t.Fatalf("nothing matches %s in:\n%s", pattern, text)
	}
	return found
}

func optionsFor(t *testing.T, port int32) (options Options, out *output, save func(string)) {
	dir, out := t.TempDir(), &output{}
	save = func(text string) {
		if err := os.WriteFile(filepath.Join(dir, "routes.yaml"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save(manifests)
	return Options{
		Paths: []string{dir}, BindAddress: netip.MustParseAddr("127.0.0.1"), Ports: map[int32]int32{80: port}, Out: out, Err: out,
		Load: func() (translate.Input, error) {
			set, err := manifest.Load([]string{dir}, manifest.Options{})
			return translate.Input{Name: "default", Set: set}, err
		},
	}, out, save
}

func TestEditsAreFollowedAndABadOneKeepsTheLastGoodRoutes(t *testing.T) {
	cart := httptest.NewServer(http.HandlerFunc(func(writer http.ResponseWriter, request *http.Request) { fmt.Fprint(writer, "got ", request.URL.Path) }))
	defer cart.Close()
	options, out, save := optionsFor(t, 0)
	backend, err := ParseBackend("default/cart=" + cart.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	options.Backends = []Backend{backend}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		if err := Run(t.Context(), options); err != nil {
			t.Error(err)
		}
	})
	base := strings.TrimPrefix(out.await(t, `curl http://127.0.0.1:\d+`), "curl ")
	expect := func(path, want string) {
		t.Helper()
		response, err := http.Get(base + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if got, _ := io.ReadAll(response.Body); strings.TrimSpace(string(got)) != want {
			t.Errorf("GET %s: got %s %q, want %q", path, response.Status, got, want)
		}
	}
	expect("/cart", "got /cart")
	expect("/old", "got /cart") // The redirect names the port that was opened.

	save(strings.Replace(manifests, "backendRefs", "backendRef", 1))
	out.await(t, `last good routes keep serving:\n.*routes.yaml:\d+.*HTTPRoute default/cart.*backendRef`)
	expect("/cart", "got /cart")

	save(strings.Replace(manifests, "value: /cart", "value: /basket", 1))
	out.await(t, "curl "+base+"/basket")
	expect("/basket", "got /basket")
	expect("/cart", "Not Found")
}

func TestAPortThatCannotBeOpenedNamesTheFlag(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	options, out, _ := optionsFor(t, int32(taken.Addr().(*net.TCPAddr).Port))
	if err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), "is taken; move the listener with --port 80=") {
		t.Errorf("got %v", err)
	}
	out.await(t, "Service default/cart does not exist")

	options.Ports = nil
	if err := (&server{Options: options}).explainPort(80, syscall.EACCES); !strings.Contains(err.Error(), "needs privileges; move the listener with --port 80=8080") {
		t.Errorf("got %v", err)
	}
}
