package agentpod

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Dial connects inside the namespace. Every host name stands for the pod.
func (p *Pod) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if host, port, err := net.SplitHostPort(address); err == nil && net.ParseIP(host) == nil {
		address = net.JoinHostPort(Address, port)
	}
	return p.DialContext(ctx, network, address)
}

// Transport returns a new transport that uses Dial.
func (p *Pod) Transport() *http.Transport {
	return &http.Transport{DialContext: p.Dial, ForceAttemptHTTP2: true}
}

// Get returns the body of a 200 answer, which it asks for on a new connection.
func (p *Pod) Get(ctx context.Context, url string) (string, error) {
	transport := p.Transport()
	defer transport.CloseIdleConnections()
	return Get(ctx, transport, url)
}

// Get returns the body of a 200 answer.
func Get(ctx context.Context, transport http.RoundTripper, url string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return "", fmt.Errorf("GET %s: %w", url, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("GET %s: %s: %s", url, response.Status, body)
	}
	return string(body), err
}

// Ask sends one request through a Gateway (NAMESPACE/NAME) whose bundle is published in a member, and returns the
// answer. Backends maps the addresses of the member's endpoints, such as 10.1.0.1:8080, to what each is to answer.
func Ask(ctx context.Context, kubeconfig, gateway, url string, backends map[string]string) (answer string, err error) {
	pod, err := New()
	if err != nil {
		return "", err
	}
	defer pod.Close()
	for address, text := range backends {
		handler := func(writer http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(writer, text) }
		if _, err := pod.Backend(address, http.HandlerFunc(handler)); err != nil {
			return "", err
		}
	}
	if err := pod.Start(ctx, kubeconfig, "--gateway="+gateway); err != nil {
		return "", err
	}
	err = fleet.Await(ctx, func() (err error) {
		answer, err = pod.Get(ctx, url)
		return err
	})
	return answer, err
}
