// Package translate runs the reconciler on manifests, in place of live clusters.
package translate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/insight/manifest"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

// Input is the manifests of one cluster. Hub objects among them apply to every cluster.
type Input struct {
	Name string
	*manifest.Set
}

// Cluster is one translated Input.
type Cluster struct {
	Input
	Output reconciler.Output

	controllerName string
}

// Run translates each input. Beside others, one that holds nothing but hub objects is not a cluster.
func Run(inputs []Input, options reconciler.Options) ([]Cluster, error) {
	hub, err := collectHub(inputs)
	if err != nil {
		return nil, err
	}
	options.ControllerName = cmp.Or(options.ControllerName, reconciler.DefaultControllerName)
	var clusters []Cluster
	for _, input := range inputs {
		own := slices.DeleteFunc(slices.Clone(input.Objects), isHubObject)
		if len(own) == 0 && len(input.Objects) > 0 && len(inputs) > 1 {
			continue
		}
		// The cluster's own objects come last, so that a class of its own replaces one that a GatewayConfig would make.
		output, err := reconcile(slices.Concat(hub.objectsFor(input.Name, options.ControllerName), impliedNamespaces(own), own), options)
		if err != nil {
			return nil, fmt.Errorf("cluster %s: %w", input.Name, err)
		}
		clusters = append(clusters, Cluster{input, output, options.ControllerName})
	}
	if len(clusters) == 0 {
		return nil, errors.New("the input holds only hub objects")
	}
	return clusters, nil
}

func reconcile(objects []kinds.Object, options reconciler.Options) (reconciler.Output, error) {
	// Pods have no addresses in a Git repository.
	options.ServiceDNS = !slices.ContainsFunc(objects, is[*discoveryv1.EndpointSlice])
	core := reconciler.New(options)
	for _, object := range objects {
		core.Upsert(object)
	}
	return core.Reconcile()
}

func is[T kinds.Object](object kinds.Object) bool {
	_, matches := object.(T)
	return matches
}
