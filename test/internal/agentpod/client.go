package agentpod

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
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
