package registry_test

import (
	"slices"
	"testing"
	"time"

	"fleetgate.dev/fleetgate/pkg/registry"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestCRDsThatArriveOneByOneCauseOneNewConnection(t *testing.T) {
	c := bareCluster(t)
	r := start(t, registry.Options{})
	r.Set("east", c.Config)
	r.ready("east")

	all, err := fleet.GatewayAPICRDs(fleet.Standard)
	expect.Must(t, err)
	// These are small, so that a busy API server adds little to the installer's pace.
	kinds := []string{"GatewayClass", "ReferenceGrant", "ListenerSet", "BackendTLSPolicy"}
	pace := time.Tick(time.Second)
	for _, crd := range all {
		if slices.Contains(kinds, crd.Spec.Names.Kind) {
			<-pace
			create(t, c, crd.DeepCopy())
		}
	}
	fleet.Eventually(t, func() error {
		status := r.Status("east")
		lacking := slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(status.MissingKinds, kind) })
		return expect.That(status.Ready && !lacking && r.engagements("east") > 1, "the status is %+v", status)
	})
	if connections := r.engagements("east"); connections != 2 {
		t.Errorf("there were %d connections, want the first and one more", connections)
	}
}
