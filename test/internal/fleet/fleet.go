// Package fleet runs real Kubernetes clusters, and fleetgate against them, for the tests and the demo.
//
// By default a cluster is a kube-apiserver and an etcd on loopback, with no nodes and no controllers. With
// FLEETGATE_TEST_BACKEND=kind it is a kind cluster. On Linux, no process that this package starts outlives its parent.
package fleet

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Fleet is a hub and its would-be members: nothing is joined until Join is called.
type Fleet struct {
	// Hub has fleetgate's CRDs, and not those of the Gateway API.
	Hub *Cluster
	// Members have the Gateway API's experimental channel.
	Members []*Cluster
}

var hubOptions = Options{GatewayAPI: NoGatewayAPI, HubCRDs: true}

// Start starts a hub and the named members, all at once.
func Start(ctx context.Context, members ...string) (*Fleet, error) {
	f := &Fleet{Members: make([]*Cluster, len(members))}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		f.Hub, err = StartCluster(ctx, "hub", hubOptions)
		return err
	})
	for i, name := range members {
		group.Go(func() (err error) {
			f.Members[i], err = StartCluster(ctx, name, Options{})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Member returns the member of that name, which must exist.
func (f *Fleet) Member(name string) *Cluster {
	i := slices.IndexFunc(f.Members, func(c *Cluster) bool { return c.Name == name })
	if i < 0 {
		panic("the fleet has no member called " + name)
	}
	return f.Members[i]
}

// Join runs fleetgate join, with further flags if given. The kubeconfig is that of a member or of a Proxy.
func (f *Fleet) Join(ctx context.Context, name, kubeconfig string, flags ...string) error {
	args := []string{"join", name, "--kubeconfig", f.Hub.Kubeconfig, "--member-kubeconfig", kubeconfig}
	_, err := Fleetgate(ctx, append(args, flags...)...)
	return err
}

// Reset resets every cluster.
func (f *Fleet) Reset(ctx context.Context) error {
	return f.each(func(c *Cluster) error { return c.Reset(ctx) })
}

// Close ends every cluster.
func (f *Fleet) Close() error { return f.each((*Cluster).Close) }

func (f *Fleet) each(do func(*Cluster) error) error {
	var group errgroup.Group
	for _, c := range append([]*Cluster{f.Hub}, f.Members...) {
		if c != nil {
			group.Go(func() error { return do(c) })
		}
	}
	return group.Wait()
}
