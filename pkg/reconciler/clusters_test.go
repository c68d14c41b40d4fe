package reconciler_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/gateway-api/pkg/consts"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/reconciler"
	"fleetgate.dev/fleetgate/test/dwaratest"
)

func (c *cluster) apply(kind, name, body string) {
	c.change(step{words: []string{"apply", kind, name}, body: body})
}

func TestAGatewayClassSaysWhetherTheCRDsAreSupported(t *testing.T) {
	c := newCluster(t, reconciler.Options{})
	c.apply("GatewayClass", "ours", "controllerName: fleetgate.dev/dwara")
	status := func() string { return describeStatus(c.output().Status(objectRef("GatewayClass", "ours"))) }
	if got := status(); strings.Contains(got, "SupportedVersion") {
		t.Errorf("with no word on the CRDs, the status is:\n%s", got)
	}
	const supported, unsupported = "SupportedVersion=True SupportedVersion", "SupportedVersion=False UnsupportedVersion"
	for releases, want := range map[string]string{
		consts.BundleVersion: supported, "v1.2.0": supported, "v1.3.0-rc.1,v1.4.1": supported,
		"v1.1.1": unsupported, "v1.4.0,v1.99.0": unsupported, "v2.2.0": unsupported, "main": unsupported, "": unsupported,
	} {
		c.reconciler.SetGatewayAPIVersion(releases)
		c.checked = nil
		if got := status(); !strings.Contains(got, want) || !strings.Contains(got, releases) || !strings.Contains(got, "Accepted=True") {
			t.Errorf("%q: want %s in:\n%s", releases, want, got)
		}
	}
}

func TestWithIPv6EveryPublicListenerTakesBothFamilies(t *testing.T) {
	for mode, options := range modes {
		if options.Builtin {
			continue // It has no config: the front door binds both families.
		}
		c := newCluster(t, options)
		c.apply("GatewayClass", "ours", "controllerName: fleetgate.dev/dwara")
		c.apply("Gateway", "gw", `{gatewayClassName: ours, listeners: [
			{name: http, port: 80, protocol: HTTP}, {name: tcp, port: 5432, protocol: TCP}, {name: udp, port: 53, protocol: UDP}]}`)
		rendered, err := c.output().Bundle(bundle.Proxy{Kind: bundle.Gateway, Namespace: "default", Name: "gw"}).Render(bundle.RenderOptions{IPv6: true})
		must(t, err)
		if len(rendered.Configs) != 3 {
			t.Fatalf("%s: got the configs %v", mode, rendered.Configs)
		}
		for name, config := range rendered.Configs {
			dwaratest.Check(t, config)
			want := "[::]"
			if name == "http.yaml" {
				want = "127.0.0.1" // Only the front door may reach it.
			}
			if got := config.Listeners[0].Address; got != want {
				t.Errorf("%s: %s listens on %s, want %s", mode, name, got, want)
			}
		}
	}
}
