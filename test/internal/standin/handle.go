package standin

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
)

// exchange is one request and its response.
type exchange struct {
	*generation
	server  *Server
	w       http.ResponseWriter
	r       *http.Request
	request dwara.Request
	id      string
	peer    string
	route   *dwara.Route
	// host is what a plugin wrote to :authority.
	host string
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request, listener string) {
	x := &exchange{generation: s.live.Load(), server: s, w: w, r: r, request: viewOf(r), peer: hostOf(r.RemoteAddr)}
	if x.id = r.Header.Get("X-Request-Id"); x.id == "" {
		x.id = rand.Text()
	}
	if r.ProtoMajor == 1 && countLines(x.request.Header) > s.setting("DWARA_HTTP1_MAX_HEADERS", 100) {
		w.WriteHeader(http.StatusRequestHeaderFieldsTooLarge)
		return
	}
	if dwara.IsReservedPath(x.request.Path) {
		x.answerReserved()
		return
	}
	if x.route = x.router.Lookup(x.request); x.route == nil {
		x.refuse(http.StatusNotFound, "no_route")
		return
	}
	s.metrics.requests.WithLabelValues(x.route.Name, listener).Inc()
	if x.allowsMethod() && !x.answerPreflight() && x.withinLimits() && x.authorized() && x.runPlugins() {
		x.act()
	}
}

// viewOf undoes what net/http does for a handler: it gives the raw target, and a Host header only if one was sent.
func viewOf(r *http.Request) dwara.Request {
	view := dwara.Request{Method: r.Method, Header: r.Header.Clone()}
	target := r.RequestURI
	if !strings.HasPrefix(target, "/") {
		target = r.URL.RequestURI()
	}
	view.Path, view.Query, _ = strings.Cut(target, "?")
	if r.ProtoMajor == 1 && r.Host != "" {
		view.Header.Set("Host", r.Host)
	}
	return view
}

func (x *exchange) answerReserved() {
	x.identify(x.w.Header())
	if x.request.Path == "/metrics" {
		x.server.metrics.handler.ServeHTTP(x.w, x.r)
	} else {
		_, _ = io.WriteString(x.w, "ok\n")
	}
}

func (x *exchange) act() {
	action, header := &x.route.Action, x.w.Header()
	switch action.Type {
	case dwara.ActionProxy:
		x.proxy()
		return
	case dwara.ActionRedirect:
		header.Set("Location", action.Location(x.request))
	case dwara.ActionRespond:
		for name, value := range action.Headers {
			header.Set(name, value)
		}
		header.Set("Content-Type", cmp.Or(header.Get("Content-Type"), "text/plain"))
	}
	x.decorate(header)
	x.w.WriteHeader(action.Status)
	_, _ = io.WriteString(x.w, action.Body)
}

// decorate finishes the headers of an action's result.
func (x *exchange) decorate(header http.Header) {
	x.route.TransformResponse(header)
	x.markCORS(header)
	x.identify(header)
}

func (x *exchange) identify(header http.Header) {
	header.Set("X-Request-Id", x.id)
	header.Set("X-Correlation-Id", x.id)
}

// refuse answers before any action, so the route's transforms do not apply.
func (x *exchange) refuse(status int, code string) {
	x.identify(x.w.Header())
	x.writeError(status, code)
}

// fail answers for the proxy action.
func (x *exchange) fail(status int, code string) {
	x.decorate(x.w.Header())
	x.writeError(status, code)
}

func (x *exchange) writeError(status int, code string) {
	x.w.Header().Set("Content-Type", "application/json")
	x.w.WriteHeader(status)
	body := map[string]string{"code": code, "message": http.StatusText(status), "request_id": x.id}
	_ = json.NewEncoder(x.w).Encode(map[string]map[string]string{"error": body})
}
