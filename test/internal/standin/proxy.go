package standin

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"time"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

var (
	errTimeout   = errors.New("upstream_timeout")
	errSaturated = errors.New("upstream_saturated")
	errDeadline  = errors.New("grpc_deadline_exceeded")
	errSilent    = errors.New("request_body_timeout")
)

func (x *exchange) proxy() {
	if x.r.ProtoMajor == 2 && (x.r.Header.Get("Upgrade") != "" || x.r.Method == http.MethodConnect) {
		x.fail(http.StatusNotImplemented, "upgrade_not_supported")
		return
	}
	maps.DeleteFunc(x.request.Header, func(name string, _ []string) bool { return strings.HasPrefix(name, "X-Consumer-") })
	if x.injectFault() {
		return
	}
	x.mirror()
	u, key := x.pickUpstream()

	ctx, cancel := context.WithCancelCause(x.r.Context())
	defer cancel(nil)
	if timeout := grpcTimeout(x.r.Header.Get("Grpc-Timeout")); timeout > 0 && x.isGRPC() {
		defer time.AfterFunc(timeout, func() { cancel(errDeadline) }).Stop()
	}
	inbound := x.r.WithContext(ctx)
	silence := milliseconds(x.server.setting("DWARA_REQUEST_BODY_TIMEOUT_MS", 30_000))
	inbound.Body = limitGaps(inbound.Body, silence, func() { cancel(errSilent) })
	_ = http.NewResponseController(x.w).EnableFullDuplex() // Where it fails, in HTTP/2, it is on already.

	proxy := httputil.ReverseProxy{
		Rewrite:        x.rewrite,
		Transport:      &call{upstream: u, key: key, host: x.host},
		ModifyResponse: x.finishResponse,
		ErrorHandler:   func(_ http.ResponseWriter, _ *http.Request, err error) { x.failWith(cmp.Or(context.Cause(ctx), err)) },
		ErrorLog:       slog.NewLogLogger(x.server.log.Handler(), slog.LevelDebug),
	}
	proxy.ServeHTTP(x.w, inbound)
}

func (x *exchange) isGRPC() bool {
	return x.r.ProtoMajor == 2 && strings.HasPrefix(x.r.Header.Get("Content-Type"), "application/grpc")
}

func (x *exchange) rewrite(r *httputil.ProxyRequest) {
	outbound := x.request
	outbound.Header = endToEnd(x.request.Header)
	for _, name := range []string{"Connection", "Upgrade"} {
		setList(outbound.Header, name, r.Out.Header[name]) // ReverseProxy has kept these only for an upgrade.
	}
	if x.isGRPC() {
		setList(outbound.Header, "Te", x.r.Header["Te"])
	}
	outbound.Header.Set("X-Forwarded-For", x.forwardedFor())
	outbound.Header.Set("X-Real-Ip", x.peer)
	outbound = x.router.Forward(x.route, outbound)
	r.Out.Header, r.Out.URL = outbound.Header, rawURL(outbound)
}

// endToEnd returns a copy without Host and the hop-by-hop headers.
func endToEnd(header http.Header) http.Header {
	header = header.Clone()
	for name := range strings.SplitSeq(strings.Join(header["Connection"], ","), ",") {
		header.Del(strings.TrimSpace(name))
	}
	maps.DeleteFunc(header, func(name string, _ []string) bool { return !dwara.ValidRequestHeaderName(name) })
	return header
}

// rawURL makes net/http send the target as it is.
func rawURL(request dwara.Request) *url.URL {
	if strings.HasPrefix(request.Path, "//") { // In Opaque, this would be read as an authority.
		decoded, _ := url.PathUnescape(request.Path)
		return &url.URL{Path: decoded, RawPath: request.Path, RawQuery: request.Query}
	}
	return &url.URL{Opaque: request.Path, RawQuery: request.Query}
}

func (x *exchange) finishResponse(response *http.Response) error {
	x.decorate(response.Header)
	if response.Header["Content-Type"] == nil {
		x.w.Header()["Content-Type"] = nil // Or net/http would guess one.
	}
	return nil
}

func (x *exchange) failWith(err error) {
	if !errors.Is(err, context.Canceled) {
		x.server.log.Warn(err.Error(), "code", "upstream_failed", "route", x.route.Name)
	}
	switch {
	case errors.Is(err, errDeadline):
		x.w.Header().Set("Grpc-Status", "4")
		x.fail(http.StatusGatewayTimeout, errDeadline.Error())
	case errors.Is(err, errTimeout):
		x.fail(http.StatusGatewayTimeout, errTimeout.Error())
	case errors.Is(err, errSaturated):
		x.fail(http.StatusServiceUnavailable, errSaturated.Error())
	case errors.As(err, new(*http.MaxBytesError)):
		x.fail(http.StatusRequestEntityTooLarge, "body_too_large")
	default:
		x.fail(http.StatusBadGateway, "upstream_failed")
	}
}

func chance(percentage int) bool { return rand.IntN(100) < percentage }

// injectFault reports whether it has answered.
func (x *exchange) injectFault() bool {
	switch fault := x.route.FaultInjection; {
	case fault == nil:
	case fault.Abort != nil && chance(fault.Abort.Percentage):
		x.fail(fault.Abort.Status, "fault_injected")
		return true
	case fault.Delay != nil && chance(fault.Delay.Percentage):
		sleep(x.r.Context(), milliseconds(fault.Delay.FixedMS))
	}
	return false
}

// mirror sends the request as it arrived, with its Content-Length and without its body.
func (x *exchange) mirror() {
	m := x.route.Mirror
	if m == nil || !chance(m.Percentage) {
		return
	}
	copied := &http.Request{Method: x.r.Method, URL: rawURL(x.request), Header: endToEnd(x.request.Header)}
	if x.r.ContentLength > 0 && !usesHTTP2(x.upstreams[m.Upstream].config.Protocol) {
		// In this spelling, and with no framing of its own, net/http sends the header as it is.
		copied.Header["content-length"] = []string{strconv.FormatInt(x.r.ContentLength, 10)}
		copied.Body, copied.ContentLength, copied.TransferEncoding = io.NopCloser(strings.NewReader("")), -1, []string{"identity"}
	}
	go func() {
		ctx, cancel := context.WithTimeout(x.server.ctx, milliseconds(cmp.Or(m.TimeoutMS, 2000)))
		defer cancel()
		c := call{upstream: x.upstreams[m.Upstream], key: x.peer}
		if response, err := c.attempt(copied.WithContext(ctx)); err == nil {
			response.Body.Close()
		}
	}()
}
