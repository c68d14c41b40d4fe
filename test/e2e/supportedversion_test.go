package e2e

import (
	"context"
	"testing"

	"sigs.k8s.io/gateway-api/pkg/consts"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/scenario"
)

func TestAGatewayClassFollowsTheVersionOfTheCRDs(t *testing.T) {
	east := scenario.NewMember(t, fleet.Shared(t, "east").Member("east"))
	setRelease := func(release string) {
		_, err := east.Kubectl(context.WithoutCancel(t.Context()),
			"annotate", "--overwrite", "crd", "httproutes.gateway.networking.k8s.io", consts.BundleVersionAnnotation+"="+release)
		expect.Must(t, err)
	}
	east.Apply(t, "{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: ours}, spec: {controllerName: "+scenario.Controller+"}}")
	fleet.Serve(t, east.Flag())
	east.Await(t, "GatewayClass ours", scenario.Reason("SupportedVersion"), "SupportedVersion")
	t.Cleanup(func() { setRelease(consts.BundleVersion) })
	setRelease("v1.99.0")
	east.Await(t, "GatewayClass ours", scenario.Reason("SupportedVersion"), "UnsupportedVersion")
}
