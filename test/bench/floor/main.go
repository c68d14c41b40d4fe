// Floor is the least that a Gateway API controller can do: it caches HTTPRoutes, Services and EndpointSlices,
// translates nothing, and writes each route's status once. The benchmark compares fleetgate with it.
package main

import (
	"context"
	"errors"
	"flag"
	"log"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

type accepter struct{ client.Client }

func (a accepter) Reconcile(ctx context.Context, route *gatewayv1.HTTPRoute) (ctrl.Result, error) {
	if len(route.Status.Parents) > 0 {
		return ctrl.Result{}, nil
	}
	parent := gatewayv1.RouteParentStatus{ParentRef: route.Spec.ParentRefs[0], ControllerName: "example.com/floor"}
	for _, name := range []string{"Accepted", "ResolvedRefs"} {
		parent.Conditions = append(parent.Conditions, metav1.Condition{
			Type: name, Status: metav1.ConditionTrue, Reason: name, ObservedGeneration: route.Generation, LastTransitionTime: metav1.Now(),
		})
	}
	route.Status.Parents = append(route.Status.Parents, parent)
	return ctrl.Result{}, a.Status().Update(ctx, route)
}

func main() {
	flag.Parse()
	ctrl.SetLogger(logr.Discard())
	config := ctrl.GetConfigOrDie()
	config.QPS = -1
	schemeErr := gatewayv1.Install(scheme.Scheme)
	manager, err := ctrl.NewManager(config, ctrl.Options{Metrics: server.Options{BindAddress: "0"}})
	if err := errors.Join(schemeErr, err); err != nil {
		log.Fatal(err)
	}
	err = ctrl.NewControllerManagedBy(manager).For(&gatewayv1.HTTPRoute{}).
		Watches(&corev1.Service{}, handler.Funcs{}).Watches(&discoveryv1.EndpointSlice{}, handler.Funcs{}).
		WithOptions(controller.Options{MaxConcurrentReconciles: 4}).
		Complete(reconcile.AsReconciler(manager.GetClient(), accepter{manager.GetClient()}))
	if err == nil {
		err = manager.Start(ctrl.SetupSignalHandler())
	}
	if err != nil {
		log.Fatal(err)
	}
}
