package main

import (
	"context"
	"errors"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// progress is what a controller has written so far.
type progress struct {
	// accepted counts the routes whose status says Accepted and ResolvedRefs.
	accepted int
	// secretWrites and secretBytes count the writes to the Gateway's namespace, and their data.
	secretWrites, secretBytes int
}

// observer watches a controller's progress, and wakes those who wait for it without polling.
type observer struct {
	changed  *sync.Cond
	progress progress
}

func observe(ctx context.Context, cluster *fleet.Cluster) (*observer, error) {
	o := &observer{changed: sync.NewCond(&sync.Mutex{})}
	informers, err := cache.New(cluster.Config, cache.Options{
		Scheme:   fleet.Scheme,
		ByObject: map[client.Object]cache.ByObject{&corev1.Secret{}: {Namespaces: map[string]cache.Config{gatewayNamespace: {}}}},
	})
	if err != nil {
		return nil, err
	}
	for _, kind := range []client.Object{&gatewayv1.HTTPRoute{}, &corev1.Secret{}} {
		informer, err := informers.GetInformer(ctx, kind)
		if err != nil {
			return nil, err
		}
		handler := toolscache.ResourceEventHandlerFuncs{AddFunc: func(object any) { o.note(nil, object) }, UpdateFunc: o.note}
		if _, err := informer.AddEventHandler(handler); err != nil {
			return nil, err
		}
	}
	go func() { _ = informers.Start(ctx) }() // It fails only when started twice.
	if !informers.WaitForCacheSync(ctx) {
		return nil, errors.New("the benchmark's own watches did not sync")
	}
	return o, nil
}

func (o *observer) note(old, current any) {
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	if secret, ok := current.(*corev1.Secret); ok {
		o.progress.secretWrites++
		for _, data := range secret.Data {
			o.progress.secretBytes += len(data)
		}
	} else if accepted(current) && !accepted(old) {
		o.progress.accepted++
	}
	o.changed.Broadcast()
}

func accepted(object any) bool {
	route, _ := object.(*gatewayv1.HTTPRoute)
	if route == nil || len(route.Status.Parents) == 0 {
		return false
	}
	conditions := route.Status.Parents[0].Conditions
	return meta.IsStatusConditionTrue(conditions, "Accepted") && meta.IsStatusConditionTrue(conditions, "ResolvedRefs")
}

func (o *observer) now() progress {
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	return o.progress
}

func (o *observer) await(ctx context.Context, reached func(progress) bool) (progress, error) {
	defer context.AfterFunc(ctx, func() { o.note(nil, nil) })()
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	for !reached(o.progress) && ctx.Err() == nil {
		o.changed.Wait()
	}
	return o.progress, context.Cause(ctx)
}
