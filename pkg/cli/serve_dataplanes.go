package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/fanin"
	"fleetgate.dev/fleetgate/pkg/internal/base/version"
	"fleetgate.dev/fleetgate/pkg/internal/control/apply"
	"fleetgate.dev/fleetgate/pkg/internal/control/dataplane"
	"fleetgate.dev/fleetgate/pkg/registry"
)

// dataplanesPart runs the proxies of GatewayConfigs in the members.
type dataplanesPart struct {
	agentImage string
	deployment string
}

func (p *dataplanesPart) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&p.agentImage, "agent-image", "", "`IMAGE` of the agent in new proxies whose Dataplane names none (default fleetgate:VERSION)")
	flags.StringVar(&p.deployment, "deployment", "", "`NAMESPACE/NAME` of the hub's Deployment that runs serve; once that is deleted, serve removes its finalizers as it stops")
}

func (p *dataplanesPart) setUp(_ context.Context, s *server) error {
	if s.hub == nil {
		return nil
	}
	if p.deployment != "" {
		namespace, name, _ := strings.Cut(p.deployment, "/")
		if len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
			return fmt.Errorf("--deployment %s: want NAMESPACE/NAME", p.deployment)
		}
		s.afterStop = append(s.afterStop, func(ctx context.Context) error {
			return s.hub.ReleaseIfUninstalled(ctx, client.ObjectKey{Namespace: namespace, Name: name})
		})
	}
	controller := &dataplane.Controller{
		ControllerName: s.options.routing.controllerName,
		// A tag cannot hold the plus sign that a version can.
		AgentImage: cmp.Or(p.agentImage, "fleetgate:"+strings.ReplaceAll(version.Get().Version, "+", "-")),
		Configs:    &apply.Board{},
		Dataplanes: &apply.Board{},
	}
	s.fanin.Follow(func(ctx context.Context, member *registry.Member, feed *fanin.Feed) {
		controller.Follow(ctx, member, feed)
	})
	return errors.Join(controller.SetupWithManager(s.manager), s.hub.AddDataplanes(controller.Configs, controller.Dataplanes))
}
