package render

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/model/doorplan"
	"fleetgate.dev/fleetgate/pkg/internal/model/hostname"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
)

// carriers holds the headers that dwara overwrites, each with the one that carries the front door's value past it.
var carriers = map[string]string{
	"x-forwarded-for": strings.ToLower(doorplan.ForwardedForHeader),
	"x-real-ip":       strings.ToLower(doorplan.RealIPHeader),
}

// aside takes dwara's own values of those headers: a rename appends to what is there.
var aside = strings.ToLower(doorplan.HeaderPrefix) + "aside"

// hostPlugin gives a backend the value of doorplan.AuthorityHeader as Host.
const hostPlugin = "fleetgate/host"

// behindFrontDoor returns the config of the one dwara for all HTTP and TLS listeners.
func (r *renderer) behindFrontDoor() *dwara.Config {
	p := r.newProcess()
	p.config.TrustedProxies = []string{loopback}
	p.config.Listeners = []dwara.Listener{{Name: "front-door", Address: loopback, Port: doorplan.DwaraPort, Protocol: dwara.ListenerHTTP}}
	// dwara makes routes live before it has compiled a new plugin, so there is one, and it is always there.
	p.config.Plugins = []dwara.Plugin{
		{Name: hostPlugin, Wasm: path.Join(p.mountPath, doorplan.HostPluginFile), Phases: []string{dwara.PhaseRequestHeaders}},
	}
	p.addHopListeners()
	p.addStreams()

	entries := r.entries(func(*doorplan.Listener) bool { return true })
	// Every route must remove every stamp, so all must be known first.
	stamps := make([]map[string]string, len(entries))
	for i, e := range entries {
		stamps[i] = r.stampsFor(e)
	}
	p.unstamp = p.withoutStamps(table.HeaderChanges{})
	for i, e := range entries {
		route := p.route(e)
		maps.Copy(stamps[i], route.Match.Headers)
		route.Match.Headers = stamps[i]
		p.addRoute(route, e.place())
	}
	// dwara's own 404 claims to be JSON, also where it has no body.
	rest := p.answer(http.StatusNotFound)
	rest.Name, rest.Match.Path.Value = "fleetgate/not-found", "/"
	p.addRoute(rest, place{})
	return p.finish()
}

// stampsFor returns the headers that put a request in an entry's scope, and has the front door send them.
func (r *renderer) stampsFor(e entry) map[string]string {
	sent, pattern := &r.plan.Stamps, e.scope.Hostname
	header, value := doorplan.HostHeader, doorplan.HostTag(e.listener.Tag, strings.TrimPrefix(pattern, "*."))
	switch {
	case pattern == "":
		sent.Listener, header, value = true, doorplan.ListenerHeader, e.listener.Tag
	case e.scope.OneLabel:
		sent.Parent, header = true, doorplan.ParentHeader
	case hostname.IsWildcard(pattern):
		labels := strings.Count(pattern, ".")
		if i, known := slices.BinarySearch(sent.Suffixes, labels); !known {
			sent.Suffixes = slices.Insert(sent.Suffixes, i, labels)
		}
		header = doorplan.SuffixHeader(labels)
	}
	stamps := map[string]string{strings.ToLower(header): value}
	if !hostname.IsExact(pattern) && len(r.proxy.Claims) > 0 && !e.route.Exempt {
		sent.Owner, stamps[strings.ToLower(doorplan.OwnerHeader)] = true, doorplan.OwnerTag(e.route.Tenant)
	}
	for _, criterion := range e.match.Headers {
		sent.Escaped = sent.Escaped || strings.EqualFold(criterion.Name, doorplan.EscapedHeader)
	}
	return stamps
}

// withoutStamps returns the operations that make a filter's changes, and leave a backend no trace of the front door.
func (p *process) withoutStamps(changes table.HeaderChanges) *dwara.Ops {
	ops := headerOps(changes)
	for name, carrier := range carriers {
		for _, values := range []map[string]string{ops.Set, ops.Add} {
			if value, changed := values[name]; changed {
				values[carrier] = value
				delete(values, name)
			}
		}
		put(&ops.Rename, name, aside)
		put(&ops.Rename, carrier, name)
	}
	for _, stamp := range p.plan.Stamps.Headers() {
		ops.Remove = append(ops.Remove, strings.ToLower(stamp))
	}
	ops.Remove = append(ops.Remove, aside)
	return ops
}
