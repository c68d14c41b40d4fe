package standin

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

type upstream struct {
	config    *dwara.Upstream
	transport *http.Transport
	// connections counts those in use. dwara's cap also counts idle ones.
	connections *semaphore.Weighted
	pending     atomic.Int64
	budget      retryBudget

	mu     sync.Mutex
	credit []int // of each endpoint, for round robin
}

func newUpstream(config *dwara.Upstream, transport *http.Transport) *upstream {
	return &upstream{
		config: config, transport: transport, credit: make([]int, len(config.Endpoints)),
		connections: semaphore.NewWeighted(int64(cmp.Or(config.ConnectionCap, 256))),
	}
}

func usesTLS(protocol string) bool {
	return protocol == dwara.UpstreamHTTPS || protocol == dwara.UpstreamHTTP2
}

func usesHTTP2(protocol string) bool {
	return protocol == dwara.UpstreamH2C || protocol == dwara.UpstreamHTTP2
}

// reserve holds a connection until ctx ends. HTTP/2 requests share connections, so they need none.
func (u *upstream) reserve(ctx context.Context) error {
	if usesHTTP2(u.config.Protocol) {
		return nil
	}
	if !u.connections.TryAcquire(1) {
		defer u.pending.Add(-1)
		if u.pending.Add(1) > int64(cmp.Or(u.config.MaxPending, 256)) {
			return errSaturated
		}
		if err := u.connections.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	context.AfterFunc(ctx, func() { u.connections.Release(1) })
	return nil
}

// transportKey is all that a connection depends on. Files are read when a config is published, and not watched.
type transportKey struct {
	// upstream is its name: each has its own connections.
	upstream, protocol            string
	connectTimeout                time.Duration
	authorities, certificate, key string
}

func newTransportKey(config *dwara.Upstream) transportKey {
	content := func(path string) string {
		data, _ := os.ReadFile(path) // Validation has just read it.
		return string(data)
	}
	key := transportKey{upstream: config.Name, protocol: config.Protocol}
	key.connectTimeout = milliseconds(cmp.Or(cmp.Or(config.Timeouts, &dwara.Timeouts{}).ConnectMS, 5000))
	if config.TrustedCAFile != "" {
		key.authorities = content(config.TrustedCAFile)
	}
	if config.MTLS != nil {
		key.certificate, key.key = content(config.MTLS.ClientCertFile), content(config.MTLS.ClientKeyFile)
	}
	return key
}

func (k transportKey) newTransport() *http.Transport {
	t := &http.Transport{
		DialContext: k.dial, TLSClientConfig: new(tls.Config), TLSHandshakeTimeout: k.connectTimeout, Protocols: new(http.Protocols),
		DisableCompression: true, MaxIdleConnsPerHost: 256, IdleConnTimeout: 90 * time.Second,
	}
	t.Protocols.SetHTTP1(!usesHTTP2(k.protocol))
	t.Protocols.SetHTTP2(k.protocol == dwara.UpstreamHTTP2)
	t.Protocols.SetUnencryptedHTTP2(k.protocol == dwara.UpstreamH2C)
	if k.authorities != "" {
		t.TLSClientConfig.RootCAs = x509.NewCertPool()
		t.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(k.authorities))
	}
	// With a bad pair, dwara connects without a certificate.
	if pair, err := tls.X509KeyPair([]byte(k.certificate), []byte(k.key)); err == nil {
		t.TLSClientConfig.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &pair, nil }
	}
	return t
}

// dial roots a name, because dwara's resolver ignores search domains.
func (k transportKey) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	if _, err := netip.ParseAddr(host); err != nil && host != "localhost" {
		address = net.JoinHostPort(strings.TrimSuffix(host, ".")+".", port)
	}
	return (&net.Dialer{Timeout: k.connectTimeout}).DialContext(ctx, network, address)
}
