package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// routingFlags decide what a cluster translates to.
type routingFlags struct {
	controllerName string
	ingressClass   string
	mode           proxyMode
}

func (f *routingFlags) register(command *cobra.Command) {
	f.registerClasses(command)
	f.mode = directMode
	command.Flags().Var(&f.mode, "mode", "`MODE` of the proxies that have no Dataplane: direct or front-door")
	completeWith(command, "mode", string(directMode), string(frontDoorMode))
}

func (f *routingFlags) registerClasses(command *cobra.Command) {
	command.Flags().StringVar(&f.controllerName, "controller-name", reconciler.DefaultControllerName, "Controller `NAME` of the GatewayClasses and IngressClasses that fleetgate serves")
	command.Flags().StringVar(&f.ingressClass, "ingress-class", reconciler.DefaultIngressClass, "`VALUE` of the kubernetes.io/ingress.class annotation that fleetgate serves")
}

func (f *routingFlags) options() reconciler.Options {
	return reconciler.Options{ControllerName: f.controllerName, IngressClass: f.ingressClass, FrontDoor: f.mode == frontDoorMode}
}

type proxyMode string

const (
	directMode    proxyMode = "direct"
	frontDoorMode proxyMode = "front-door"
)

func (m *proxyMode) String() string { return string(*m) }

func (m *proxyMode) Type() string { return "mode" }

func (m *proxyMode) Set(value string) error {
	if *m = proxyMode(value); *m != directMode && *m != frontDoorMode {
		return errors.New("must be direct or front-door")
	}
	return nil
}
