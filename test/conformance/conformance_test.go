package conformance_test

import (
	"flag"
	"testing"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/gateway-api/conformance"
	"sigs.k8s.io/gateway-api/conformance/utils/suite"
)

var claimed = flag.Bool("claimed", false, "run every test of the features that the GatewayClass claims, not only the core of the HTTP profile")

func TestConformance(t *testing.T) {
	must(t, flag.Set("kubeconfig", startCluster(t).Kubeconfig))
	options := conformance.DefaultOptions(t)
	options.GatewayClassName = className
	options.CleanupBaseResources = false // The whole cluster goes.
	options.UsableNetworkAddresses = addresses("198.18.255.1")
	options.UnusableNetworkAddresses = addresses("203.0.113.1")
	if !*claimed && len(options.SupportedFeatures) == 0 {
		options.SupportedFeatures = suite.GatewayHTTPConformanceProfile.CoreFeatures.UnsortedList()
	}
	conformance.RunConformanceWithOptions(t, options)
}

func addresses(ip string) []gatewayv1.GatewaySpecAddress {
	return []gatewayv1.GatewaySpecAddress{{Type: new(gatewayv1.IPAddressType), Value: ip}}
}
