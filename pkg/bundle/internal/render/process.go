package render

import (
	"slices"
	"strings"

	"fleetgate.dev/fleetgate/pkg/dwara"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

const (
	loopback   = "127.0.0.1"
	anyAddress = "0.0.0.0"
	// nowhere names the service of routes that answer by themselves, since dwara wants one for every route.
	nowhere = "fleetgate/nowhere"
)

// refusing is an address that refuses connections.
var refusing = dwara.Endpoint{Address: loopback, Port: 1}

// process builds the config of one dwara.
type process struct {
	*renderer
	config dwara.Config
	// places says for each of config.Routes whose requests it can take.
	places []place
	// hops come before config.Routes, whose stamps their requests still carry.
	hops []dwara.Route

	// named holds the kind and name of each part of the config that several routes may ask for.
	named    map[[2]string]bool
	forwards map[*record.Rule]dwara.Route
	// unstamp undoes the front door's work on a request that no filter changes.
	unstamp *dwara.Ops
}

func (r *renderer) newProcess() *process {
	return &process{renderer: r, named: map[[2]string]bool{}, forwards: map[*record.Rule]dwara.Route{}}
}

func (p *process) addRoute(route dwara.Route, at place) {
	p.config.Routes, p.places = append(p.config.Routes, route), append(p.places, at)
}

// first reports whether a part is asked for the first time, and so must be added.
func (p *process) first(kind, name string) bool {
	key := [2]string{kind, name}
	known := p.named[key]
	p.named[key] = true
	return !known
}

// serviceOf returns the service that sends everything to one upstream.
func (p *process) serviceOf(upstream string) string {
	if p.first("service", upstream) {
		p.config.Services = append(p.config.Services, dwara.Service{Name: upstream, Upstream: upstream})
	}
	return upstream
}

func (p *process) noService() string {
	if p.first("upstream", nowhere) {
		p.config.Upstreams = append(p.config.Upstreams, dwara.Upstream{Name: nowhere, Endpoints: []dwara.Endpoint{refusing}})
	}
	return p.serviceOf(nowhere)
}

func (p *process) answer(status int) dwara.Route {
	return dwara.Route{Service: p.noService(), Action: dwara.Action{Type: dwara.ActionRespond, Status: status}}
}

func (p *process) finish() *dwara.Config {
	config := &p.config
	padScores(p.hops, config.Routes, p.places)
	config.Routes = slices.Concat(p.hops, config.Routes)
	config.AllowEmptyRoutes = len(config.Routes) == 0
	slices.SortFunc(config.Services, func(a, b dwara.Service) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(config.Upstreams, func(a, b dwara.Upstream) int { return strings.Compare(a.Name, b.Name) })
	return config
}
