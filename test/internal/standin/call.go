package standin

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

// call sends one request to an upstream, with its retries.
type call struct {
	*upstream
	key, host string
}

func (c *call) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.host != "" && usesHTTP2(c.config.Protocol) {
		return &http.Response{
			StatusCode: http.StatusBadRequest, Header: http.Header{}, ContentLength: -1,
			Body: io.NopCloser(strings.NewReader("the host header differs from :authority")),
		}, nil
	}
	retries := c.config.Retries
	if retries == nil {
		return c.attempt(request)
	}
	c.budget.countRequest()
	if !mayRetry(retries, request) {
		return c.attempt(request)
	}
	var body []byte
	if request.Body != nil {
		var err error
		if body, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
	}
	started := time.Now()
	for retried := 0; ; retried++ {
		request = request.WithContext(request.Context())
		if len(body) > 0 {
			request.Body = io.NopCloser(bytes.NewReader(body))
		}
		response, err := c.attempt(request)
		late := retries.TotalDeadlineMS > 0 && time.Since(started) >= milliseconds(retries.TotalDeadlineMS)
		if retried == retries.Attempts || late || !isRetriable(retries, response) || !c.budget.spend(cmp.Or(retries.BudgetPercent, 10)) {
			return response, err
		}
		if err == nil {
			response.Body.Close()
		}
		ceiling := min(cmp.Or(retries.BackoffBaseMS, 25)<<retried, cmp.Or(retries.BackoffCapMS, 250))
		sleep(request.Context(), rand.N(milliseconds(ceiling)))
	}
}

func mayRetry(retries *dwara.Retries, request *http.Request) bool {
	eligible := slices.Contains([]string{"GET", "HEAD", "OPTIONS", "TRACE", "PUT"}, request.Method) ||
		request.Method == http.MethodPost && retries.RetryPost
	return eligible && request.ContentLength >= 0 && request.ContentLength <= int64(retries.BufferMaxBytes)
}

// isRetriable takes a nil response for a transport error.
func isRetriable(retries *dwara.Retries, response *http.Response) bool {
	switch {
	case response == nil:
		return *cmp.Or(retries.RetryTransport, new(true))
	case retries.RetryStatuses == nil:
		return response.StatusCode >= http.StatusBadGateway && response.StatusCode <= http.StatusGatewayTimeout
	}
	return slices.Contains(retries.RetryStatuses, response.StatusCode)
}

// attempt holds its connection until the request's context ends, or the response is closed.
func (c *call) attempt(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	timeouts, expire := cmp.Or(c.config.Timeouts, &dwara.Timeouts{}), func() { cancel(errTimeout) }
	if timeouts.ReadMS > 0 {
		defer time.AfterFunc(milliseconds(timeouts.ReadMS), expire).Stop()
	}
	var response *http.Response
	err := c.reserve(ctx)
	if err == nil {
		response, err = c.transport.RoundTrip(c.address(request.Clone(ctx)))
	}
	if err != nil {
		cancel(err)
		return nil, context.Cause(ctx)
	}
	if response.StatusCode != http.StatusSwitchingProtocols {
		response.Body = cancelingBody{limitGaps(response.Body, milliseconds(timeouts.WriteMS), expire), cancel}
	}
	return response, nil
}

func (c *call) address(request *http.Request) *http.Request {
	request.URL.Scheme, request.URL.Host, request.Host = "http", c.pick(c.key).String(), c.host
	if usesTLS(c.config.Protocol) {
		request.URL.Scheme = "https"
	}
	if usesHTTP2(c.config.Protocol) {
		request.Host = ""
	}
	if request.Header["User-Agent"] == nil {
		request.Header.Set("User-Agent", "")
	}
	return request
}

type cancelingBody struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

func (b cancelingBody) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}

const budgetWindow = 10 * time.Second

// retryBudget limits retries to a share of the recent requests. It has no floor, so a quiet upstream may get none.
type retryBudget struct {
	mu                sync.Mutex
	requests, retries []time.Time
}

func recent(times []time.Time) []time.Time {
	for len(times) > 0 && time.Since(times[0]) > budgetWindow {
		times = times[1:]
	}
	return times
}

func (b *retryBudget) countRequest() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests = append(recent(b.requests), time.Now())
}

func (b *retryBudget) spend(percent int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests, b.retries = recent(b.requests), recent(b.retries)
	if (len(b.retries)+1)*100 > len(b.requests)*percent {
		return false
	}
	b.retries = append(b.retries, time.Now())
	return true
}
