package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/pflag"

	"fleetgate.dev/fleetgate/pkg/internal/apply"
	"fleetgate.dev/fleetgate/pkg/internal/dataplane"
	"fleetgate.dev/fleetgate/pkg/internal/version"
)

// dataplanesPart runs the proxies of GatewayConfigs in the members.
type dataplanesPart struct {
	agentImage string
}

func (p *dataplanesPart) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&p.agentImage, "agent-image", "", "`IMAGE` of the agent in new proxies whose Dataplane names none (default fleetgate:VERSION)")
}

func (p *dataplanesPart) setUp(_ context.Context, s *server) error {
	if s.hub == nil {
		return nil
	}
	controller := &dataplane.Controller{
		Hub:            s.manager.GetCache(),
		ControllerName: s.options.controllerName,
		// A tag cannot hold the plus sign that a version can.
		AgentImage: cmp.Or(p.agentImage, "fleetgate:"+strings.ReplaceAll(version.Get().Version, "+", "-")),
		Configs:    &apply.Board{},
		Dataplanes: &apply.Board{},
	}
	s.fanin.Follow(controller.Follow)
	return s.hub.AddDataplanes(controller.Configs, controller.Dataplanes)
}
