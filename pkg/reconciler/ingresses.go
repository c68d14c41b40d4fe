package reconciler

import (
	"cmp"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/model/record"
	"fleetgate.dev/fleetgate/pkg/internal/model/table"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/ingress"
	"fleetgate.dev/fleetgate/pkg/reconciler/internal/resolve"
)

func (s *state) indexIngressClass(t *task, _ resolve.Key, class *networkingv1.IngressClass) {
	if ingress.IsDefault(class) {
		s.defaultClasses.Add(t, only{}, class)
	}
	if class.Spec.Controller == s.options.ControllerName {
		s.ourClassNames.Add(t, class.Name, only{})
	}
}

// implyIngressClass makes the legacy annotation work without an IngressClass, as it predates that kind.
func (s *state) implyIngressClass(t *task, _ resolve.Key, object *networkingv1.Ingress) {
	if name := s.options.IngressClass; object.Annotations[ingress.LegacyClassAnnotation] == name {
		s.ourClassNames.Add(t, name, only{})
	}
}

func (s *state) pickDefaultClass(t *task, key only) {
	s.defaultClass.Put(t, key, ingress.Default(s.defaultClasses.Members(t, key)))
}

func (s *state) settleIngressClass(t *task, name string) {
	class := s.ingressClasses.Get(t, resolve.Key{Name: name})
	if class == nil {
		class = &networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{Name: name}}
	} else if class.Spec.Controller != s.options.ControllerName {
		return
	}
	for _, adopted := range ingress.List(class.Annotations[v1alpha1.AdoptAnnotation]) {
		s.adopters.Add(t, adopted, name)
	}
	if gateway, merges := ingress.MergeTarget(class); merges {
		s.classParents.Put(t, name, &gateway)
		return
	}

	management := s.management(t, class)
	made := &proxy{uid: class.UID, management: management, listeners: ingress.Listeners, Proxy: resolve.Proxy{
		Proxy: bundle.Proxy{Kind: bundle.IngressClass, Name: name},
		Home:  cmp.Or(management.ingressNamespace, class.Annotations[v1alpha1.NamespaceAnnotation], v1alpha1.ProxiesNamespace),
	}}
	made.Mode, made.OtherMode = s.modesOf(t, made.Proxy.Proxy, made.Home, management)
	for _, address := range ingress.List(class.Annotations[v1alpha1.AddressesAnnotation]) {
		made.requested = append(made.requested, statusAddress(address))
	}
	parent := ingress.Parent(made.Proxy)
	s.classParents.Put(t, name, &parent.Source)
	s.parents.Put(t, parent.Source, parent)
	s.proxies.Put(t, made.Proxy.Proxy, made)
}

func (s *state) draftIngress(t *task, key resolve.Key, object *networkingv1.Ingress) {
	className := ingress.ClassName(object)
	if className == "" {
		className = s.defaultClass.Get(t, only{})
	}
	own := s.classParents.Get(t, className)
	adopters := slices.Sorted(slices.Values(s.adopters.Members(t, className)))
	if own == nil && len(adopters) == 0 {
		return
	}

	source := record.Source{Kind: "Ingress", Namespace: key.Namespace, Name: key.Name}
	d := &draft{uid: object.UID, generation: object.Generation, ownsStatus: own != nil}
	if own != nil {
		s.attachIngress(t, d, source, object, className, false)
	}
	for _, adopter := range adopters {
		s.attachIngress(t, d, source, object, adopter, true)
	}
	s.putDraft(t, source, d)
}

func (s *state) attachIngress(t *task, d *draft, source record.Source, object *networkingv1.Ingress, class string, adopted bool) {
	target := *s.classParents.Get(t, class)
	parent := s.parents.Get(t, target)
	if parent == nil {
		d.refused.Add(table.Problemf(gatewayv1.RouteReasonNoMatchingParent,
			"annotation %s of IngressClass %s must name a Gateway of fleetgate's as NAMESPACE/NAME", v1alpha1.GatewayAnnotation, class))
		return
	}
	if d.part(parent.Proxy.Proxy) != nil {
		return
	}
	resolver := s.cluster.For(t)
	admission := newAdmission(resolver, source, object, parent.Proxy)
	d.parts = append(d.parts, inBothModes(parent.Proxy, func(proxy resolve.Proxy) *part {
		inMode := *parent
		inMode.Proxy = proxy
		translation := ingress.Translate(resolver, object, ingress.Attachment{
			Parent: &inMode, Adopted: adopted, Hosts: admission.hosts, Admit: admission.admit,
		})
		admission.refusal = cmp.Or(admission.refusal, translation.TooLarge)
		made := s.newPart(t, admission, proxy.Mode, ingressRank+table.Age(object), translation.Rules, translation.KeyPairs)
		made.givesAddresses = !adopted
		made.unresolved, made.warnings = translation.Refused, translation.Noted
		return made
	}))
}

func ingressStatus(addresses []gatewayv1.GatewayStatusAddress) *networkingv1.IngressStatus {
	status := &networkingv1.IngressStatus{}
	for _, address := range addresses {
		entry := networkingv1.IngressLoadBalancerIngress{IP: address.Value}
		if *address.Type == gatewayv1.HostnameAddressType {
			entry = networkingv1.IngressLoadBalancerIngress{Hostname: address.Value}
		}
		status.LoadBalancer.Ingress = append(status.LoadBalancer.Ingress, entry)
	}
	return status
}
