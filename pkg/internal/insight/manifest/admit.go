package manifest

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

var (
	metadataPath = field.NewPath("metadata")
	specPath     = field.NewPath("spec")
)

func (k *kind) settleNamespace(object *unstructured.Unstructured) {
	given, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", "namespace")
	switch {
	case !k.namespaced:
		object.SetNamespace("")
	case given == nil || given == "":
		object.SetNamespace(metav1.NamespaceDefault)
	}
}

// admit does what an API server does with a new object.
func (k *kind) admit(given *unstructured.Unstructured) (kinds.Object, field.ErrorList) {
	if compiled, custom := k.schemas[given.GroupVersionKind().Version]; custom {
		schema, err := compiled()
		if err != nil {
			return nil, field.ErrorList{field.InternalError(nil, err)}
		}
		if faults := schema.admit(given.Object); len(faults) > 0 {
			return nil, faults
		}
	}
	object, faults := k.decode(given.Object)
	if len(faults) > 0 {
		return nil, faults
	}
	if k.schemas != nil && object.GetGeneration() == 0 {
		object.SetGeneration(1)
	}
	// The record of who set which field is large, and nothing reads it.
	object.SetManagedFields(nil)
	faults = apivalidation.ValidateObjectMetaAccessor(object, k.namespaced, nameRule(object), metadataPath)
	return object, append(faults, admitBuiltIn(object)...)
}

func nameRule(object kinds.Object) apivalidation.ValidateNameFunc {
	switch object.(type) {
	case *corev1.Namespace, *corev1.Service:
		return apivalidation.NameIsDNSLabel
	}
	return apivalidation.NameIsDNSSubdomain
}

// admitBuiltIn covers the fields that routing reads. Kubernetes' own rules cannot be imported as a library.
func admitBuiltIn(object kinds.Object) field.ErrorList {
	var c checker
	switch object := object.(type) {
	case *corev1.Namespace:
		metav1.SetMetaDataLabel(&object.ObjectMeta, corev1.LabelMetadataName, object.Name)
	case *corev1.Secret:
		defaultSecret(object)
		c.secret(object)
	case *corev1.ConfigMap:
		c.configMap(object)
	case *corev1.Service:
		defaultService(object)
		c.service(&object.Spec)
	case *discoveryv1.EndpointSlice:
		defaultEndpointSlice(object)
		c.endpointSlice(object)
	case *networkingv1.Ingress:
		object.Generation = max(object.Generation, 1)
		c.ingress(&object.Spec)
	case *networkingv1.IngressClass:
		defaultIngressClass(object)
		c.ingressClass(&object.Spec)
	}
	return c.faults
}

// describe words a fault for people: the field, then what is wrong with it.
func describe(fault *field.Error) string {
	cause := fault.ErrorBody()
	if fault.Detail != "" && !quotesValue(fault) {
		cause = fault.Detail
	}
	cause = strings.Replace(cause, fault.Field+" in body ", "", 1)
	if fault.Field == "" || fault.Field == "<nil>" {
		return cause
	}
	return fault.Field + ": " + cause
}

// quotesValue is false where the value is a whole structure, or where a validator puts the name of a type in its place.
func quotesValue(fault *field.Error) bool {
	switch value := fault.BadValue.(type) {
	case map[string]any, []any, field.OmitValueType:
		return false
	case string:
		if value == "object" || value == "array" {
			return false
		}
	}
	return fault.Type != field.ErrorTypeForbidden && fault.Type != field.ErrorTypeTypeInvalid
}
