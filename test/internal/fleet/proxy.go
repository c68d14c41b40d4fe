package fleet

import (
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
)

// Proxy stands between clients and a cluster, to record requests and to cause faults. Each client keeps its identity.
type Proxy struct {
	*link
	// Config and Kubeconfig are those of the cluster's admin, through the proxy.
	Config     *rest.Config
	Kubeconfig string

	server *httptest.Server
	mu     sync.Mutex
	wrap   func(next http.Handler) http.Handler
	writes []Write
}

// Write is a request that could have changed the cluster.
type Write struct {
	Method, Path string
	Bytes        int64
}

// NewProxy starts a proxy to the cluster. Close ends it.
func (c *Cluster) NewProxy() (*Proxy, error) {
	forward, err := forwarder(c.Config)
	if err != nil {
		return nil, err
	}
	p := &Proxy{}
	p.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.admit(r, forward).ServeHTTP(w, r)
	}))
	p.link = newLink(p.server.Listener)
	p.server.Listener, p.server.EnableHTTP2, p.server.Config.ErrorLog = p.link, true, silent
	p.server.StartTLS()

	p.Config = rest.CopyConfig(c.Config)
	p.Config.Host = p.server.URL
	p.Config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	if p.Kubeconfig, err = c.WriteKubeconfig(p.Config); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

var silent = log.New(io.Discard, "", 0)

func forwarder(config *rest.Config) (http.Handler, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(config))
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: transport,
		ErrorLog:  silent,
	}, err
}

func (p *Proxy) admit(r *http.Request, forward http.Handler) http.Handler {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.Method != http.MethodGet && !strings.HasSuffix(r.URL.Path, "reviews") && !r.URL.Query().Has("dryRun") {
		p.writes = append(p.writes, Write{Method: r.Method, Path: r.URL.Path, Bytes: r.ContentLength})
	}
	if p.wrap != nil {
		return p.wrap(forward)
	}
	return forward
}

// TakeWrites returns the writes since its last call, successful or not. Those to Leases are left out.
func (p *Proxy) TakeWrites() []Write {
	p.mu.Lock()
	defer p.mu.Unlock()
	writes := p.writes
	p.writes = nil
	return slices.DeleteFunc(writes, func(w Write) bool { return strings.HasPrefix(w.Path, "/apis/coordination.k8s.io/") })
}

// Intercept puts middleware before the cluster, in place of any earlier one.
func (p *Proxy) Intercept(wrap func(next http.Handler) http.Handler) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wrap = wrap
}

// Reject answers the new requests that match as an API server would with that code, such as 403, 410 or 429.
// Open watches go on until Drop is called.
func (p *Proxy) Reject(code int, matches func(*http.Request) bool) {
	status := apierrors.NewGenericServerResponse(code, "", schema.GroupResource{}, "", "rejected by the test", 0, false).Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	if code == http.StatusGone {
		status.Reason = metav1.StatusReasonExpired
	}
	p.Intercept(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !matches(r) {
				next.ServeHTTP(w, r)
				return
			}
			if code == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "1")
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(code)
			_ = json.NewEncoder(w).Encode(status)
		})
	})
}

// Heal ends every fault, and removes the middleware.
func (p *Proxy) Heal() {
	p.Intercept(nil)
	p.set(faults{})
}

// Close ends the proxy and its connections.
func (p *Proxy) Close() {
	p.Cut()
	p.server.Close()
}
