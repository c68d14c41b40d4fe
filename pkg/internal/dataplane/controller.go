package dataplane

import (
	"context"
	"maps"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/apply"
	"fleetgate.dev/fleetgate/pkg/internal/notify"
	"fleetgate.dev/fleetgate/pkg/reconciler"
	"fleetgate.dev/fleetgate/pkg/registry"
)

// Controller serves every member.
type Controller struct {
	Hub            cache.Cache
	ControllerName string
	// AgentImage is that of new proxies whose Dataplane names none.
	AgentImage string
	// Configs and Dataplanes get the states of those kinds.
	Configs, Dataplanes *apply.Board
}

// worker keeps one member.
type worker struct {
	*Controller
	member           *registry.Member
	classes, proxies *apply.Applier
	// output is also read by the Appliers' hooks.
	output atomic.Pointer[reconciler.Output]

	shapes map[bundle.Proxy]shape
	plan   plan
	faults map[bundle.Proxy]string
}

// Follow keeps one member in step with its reconciler's outputs until ctx ends. The caller must hold its Lease.
func (c *Controller) Follow(ctx context.Context, member *registry.Member, outputs <-chan reconciler.Output, setFault func(proxy bundle.Proxy, source, message string)) {
	w := &worker{Controller: c, member: member}
	if err := w.run(ctx, outputs, setFault); err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot run the proxies")
	}
}

func (w *worker) run(ctx context.Context, outputs <-chan reconciler.Output, setFault func(bundle.Proxy, string, string)) (err error) {
	hubChanged, results := notify.NewSignal(), notify.NewSignal()
	if w.classes, err = apply.New(ctx, w.member, apply.Options{Family: "class", Hooks: w.classHooks(), Changed: results.Raise}); err != nil {
		return err
	}
	defer w.classes.Wait()
	if w.proxies, err = apply.New(ctx, w.member, apply.Options{Family: "proxy", Hooks: w.proxyHooks(), Changed: results.Raise}); err != nil {
		return err
	}
	defer w.proxies.Wait()
	err = apply.FollowHub(ctx, w.Hub, hubChanged,
		&v1alpha1.MemberCluster{}, &v1alpha1.GatewayConfig{}, &v1alpha1.Dataplane{}, &corev1.Secret{}, &corev1.ConfigMap{})
	if err != nil {
		return err
	}

	postConfigs, postDataplanes := w.Configs.Poster(ctx, w.member.Name()), w.Dataplanes.Poster(ctx, w.member.Name())
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-results:
		case <-hubChanged:
			w.replan(ctx)
		case output := <-outputs:
			if !w.observe(output) {
				continue
			}
			w.replan(ctx)
		}
		classes, classesComplete := w.classes.Results()
		proxies, proxiesComplete := w.proxies.Results()
		w.showFaults(proxies, setFault)
		if classesComplete && proxiesComplete {
			configs, dataplanes := w.plan.states(classes, proxies)
			postConfigs(configs)
			postDataplanes(dataplanes)
		}
	}
}

// observe takes a new output, and reports whether it calls for a new plan. Most come from routes and endpoints, and do not.
func (w *worker) observe(output reconciler.Output) bool {
	first := w.output.Swap(&output) == nil
	before := w.shapes
	w.shapes = shapesOf(output, before)
	w.classes.Reconsider()
	w.proxies.Reconsider()
	return first || w.plan.awaitsUsers || !maps.EqualFunc(before, w.shapes, shape.equal)
}

func (w *worker) replan(ctx context.Context) {
	if w.output.Load() == nil {
		return
	}
	view, listed, err := readHub(ctx, w.Hub, w.member.Name())
	if err != nil && ctx.Err() == nil {
		log.FromContext(ctx).Error(err, "Cannot read the GatewayConfigs and Dataplanes")
	}
	if !listed {
		return
	}
	w.plan = newPlan(view, w.shapes, w.cluster(), w.ControllerName)
	w.classes.Want(w.plan.classes)
	w.proxies.Want(w.plan.proxies)
}

// showFaults tells, in a Gateway's own status, why its objects are not applied. Its pods' readiness is told by their reports.
func (w *worker) showFaults(results map[string]apply.Result, setFault func(bundle.Proxy, string, string)) {
	faults := map[bundle.Proxy]string{}
	for proxy := range w.shapes {
		result := results[proxy.String()]
		if !result.Applied && (result.State == v1alpha1.StatePending || result.State == v1alpha1.StateError) {
			faults[proxy] = result.Message
		}
	}
	for _, either := range []map[bundle.Proxy]string{w.faults, faults} {
		for proxy := range either {
			if faults[proxy] != w.faults[proxy] {
				setFault(proxy, "dataplane", faults[proxy])
			}
		}
	}
	w.faults = faults
}
