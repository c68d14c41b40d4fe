package reconciler

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/tenancy"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/table"
)

// proxy is what Gateways and IngressClasses have in common.
type proxy struct {
	table.Proxy
	uid        types.UID
	generation int64
	management management
	// requested are the addresses that the user gave.
	requested []gatewayv1.GatewayStatusAddress
}

// management says who runs the proxies of a class.
type management struct {
	// managed is set if fleetgate does, or did until the cluster was deselected: those pods still serve.
	managed, frontDoor bool
	config, dataplane  string
	ingressNamespace   string
}

func (s *state) management(t *task, class metav1.Object) management {
	var m management
	if config := s.gatewayConfigs.Get(t, resolve.Key{Name: class.GetName()}); config != nil {
		if m.dataplane = tenancy.DataplaneFor(config, s.cluster.For(t).ClusterLabels()); m.dataplane != "" {
			m.config, m.ingressNamespace = config.Name, config.Spec.IngressClass.Namespace
		}
	}
	m.managed = m.config != "" || class.GetAnnotations()[v1alpha1.GatewayConfigAnnotation] != ""
	m.frontDoor = m.managed || s.options.FrontDoor
	return m
}

func (s *state) putProxy(t *task, p *proxy, listeners []record.Listener) {
	name := p.Proxy.Proxy
	s.proxies.Put(t, name, p)
	s.placements.Put(t, name, Placement{
		Namespace: p.Home, UID: p.uid, GatewayConfig: p.management.config, Dataplane: p.management.dataplane, Managed: p.management.managed,
	})
	s.putRecord(t, name, record.ListenersKey, &record.Record{Listeners: &record.Listeners{
		FrontDoor:  p.FrontDoor,
		Generation: p.generation,
		Items:      listeners,
		Claims:     s.cluster.For(t).Claims(),
	}})
}
