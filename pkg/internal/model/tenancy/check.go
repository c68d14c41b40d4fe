package tenancy

import (
	"cmp"
	"fmt"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// CheckSelectors returns what is wrong with the first malformed selector of a GatewayConfig, or nil.
func CheckSelectors(config *v1alpha1.GatewayConfig) error {
	_, first := selector("spec.clusterSelector", config.Spec.ClusterSelector)
	for i, override := range config.Spec.Overrides {
		_, err := selector(fmt.Sprintf("spec.overrides[%d].clusterSelector", i), &override.ClusterSelector)
		first = cmp.Or(first, err)
	}
	return first
}
