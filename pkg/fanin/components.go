package fanin

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"fleetgate.dev/fleetgate/pkg/bundle"
)

// Component is one proxy of one cluster. Without a Proxy, it stands for all proxies of that cluster.
type Component struct {
	Cluster string
	Proxy   bundle.Proxy
}

// ComponentList is a list of components, of any number of clusters.
type ComponentList []Component

// ByCluster groups the components by their cluster.
func (l ComponentList) ByCluster() ClusterMap[ComponentList] {
	groups := ClusterMap[ComponentList]{}
	for _, component := range l {
		groups[component.Cluster] = append(groups[component.Cluster], component)
	}
	return groups
}

// covers reports whether a list of one cluster's components includes a proxy.
func (l ComponentList) covers(proxy bundle.Proxy) bool {
	return slices.ContainsFunc(l, func(c Component) bool { return c.Proxy == proxy || c.Proxy == bundle.Proxy{} })
}

// ClusterMap holds one value for each cluster, by the cluster's name.
type ClusterMap[T any] map[string]T

// Clusters returns the names, sorted.
func (m ClusterMap[T]) Clusters() []string { return slices.Sorted(maps.Keys(m)) }

// ReconcileErrors holds the error of each cluster that had one. It is nil if none had.
type ReconcileErrors ClusterMap[error]

// Err returns the errors as one, each with its cluster's name, or nil.
func (e ReconcileErrors) Err() error {
	var named []error
	for _, cluster := range ClusterMap[error](e).Clusters() {
		named = append(named, fmt.Errorf("cluster %s: %w", cluster, e[cluster]))
	}
	return errors.Join(named...)
}
