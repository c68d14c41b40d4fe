package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// bench is a hub and one member, whose Gateway infra/edge has the bystander's route and some ordinary ones.
type bench struct {
	settings
	fleet  *fleet.Fleet
	member *fleet.Cluster
	link   *fleet.Proxy
	// webhook takes connections and never answers.
	webhook net.Listener
	// backend is the index in backends of the bystander's pod.
	backend int
}

var backends = [2]string{"10.1.0.1", "10.1.0.2"}

const platform = `
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: fleetgate}, spec: {controllerName: fleetgate.dev/dwara}}
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: fleetgate.dev/dwara},
  metadata: {name: shared, annotations: {fleetgate.dev/gateway: infra/edge}}}
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: own}, spec: {controller: fleetgate.dev/dwara}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge}
spec:
  gatewayClassName: fleetgate
  addresses: [{value: 192.0.2.1}]
  listeners:
  - {name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
  - {name: tls, port: 443, protocol: TLS, tls: {mode: Passthrough}, allowedRoutes: {namespaces: {from: All}}}
`

func (b *bench) setUp(ctx context.Context) (err error) {
	log.Print("starting a hub and a member")
	if b.webhook, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"); err != nil {
		return err
	}
	if b.fleet, err = fleet.Start(ctx, "bench"); err != nil {
		return err
	}
	b.member = b.fleet.Member("bench")
	if b.link, err = b.member.NewProxy(); err != nil {
		return err
	}
	b.link.Reject(http.StatusForbidden, func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/secrets/forbidden") })
	if err := b.fleet.Join(ctx, "bench", b.link.Kubeconfig); err != nil {
		return err
	}
	namespaces := append([]string{"infra", "shop", "other", "hung", "full"}, crowdNamespaces...)
	objects := []string{route("shop", "bystander", "hostnames: [shop.test], rules: [{"+toWeb+"}]")}
	for _, name := range slices.Concat([]string{"shop", "other"}, crowdNamespaces) {
		objects = append(objects, object("v1", "Service", name, "web", "spec: {ports: [{port: 80}]}"), slice(name, backends[0]))
	}
	for _, name := range each("app-%d", b.routes) {
		objects = append(objects, route("shop", name, "hostnames: ["+name+".test], rules: [{"+toWeb+"}]"))
	}
	for i, name := range namespaces {
		namespaces[i] = object("v1", "Namespace", "", name, "")
	}
	if _, err := create(ctx, b.member, namespaces); err != nil {
		return err
	}
	_, err = create(ctx, b.member, append(objects, strings.Split(platform, "---")...))
	return err
}

func (b *bench) close() (err error) {
	if b.webhook != nil {
		err = b.webhook.Close()
	}
	if b.link != nil {
		b.link.Close()
	}
	if b.fleet != nil {
		err = errors.Join(err, b.fleet.Close())
	}
	return err
}

// create takes untyped objects, since some inputs do not fit the Go types.
func create(ctx context.Context, cluster *fleet.Cluster, manifests []string) ([]client.Object, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	objects := make([]client.Object, len(manifests))
	for i, manifest := range manifests {
		group.Go(func() error {
			object := &unstructured.Unstructured{}
			objects[i] = object
			if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
				return fmt.Errorf("%.100s: %w", manifest, err)
			}
			return cluster.Client.Create(ctx, object)
		})
	}
	return objects, group.Wait()
}

func remove(ctx context.Context, cluster *fleet.Cluster, objects []client.Object) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for _, object := range objects {
		group.Go(func() error { return client.IgnoreNotFound(cluster.Client.Delete(ctx, object)) })
	}
	return group.Wait()
}
