package scope

import (
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/internal/kinds"
)

var proxyName = regexp.MustCompile(`^fleetgate-[-a-z0-9]*-[0-9a-f]{12}($|-)`)

// IsReservedName reports whether a name has the form of those that fleetgate gives a proxy's objects.
func IsReservedName(name string) bool { return proxyName.MatchString(name) }

// IsFleetgates reports whether fleetgate keeps an object, which tenants then may not write.
func IsFleetgates(object kinds.Object) bool {
	_, ofProxy := object.GetLabels()[v1alpha1.ProxyLabel]
	_, applied := object.GetLabels()["fleetgate.dev/set"]
	return ofProxy || applied || IsReservedName(object.GetName())
}

// isSecretOfOthers picks out bundles, which hold other namespaces' keys, and tokens, which are credentials of the member.
func isSecretOfOthers(resource schema.GroupResource, object kinds.Object) bool {
	if resource != kinds.Secret.GroupResource() {
		return false
	}
	secret, whole := object.(*unstructured.Unstructured)
	if !whole {
		return true
	}
	kind, _, _ := unstructured.NestedString(secret.Object, "type")
	return kind == string(corev1.SecretTypeServiceAccountToken) || kind == string(corev1.SecretTypeBootstrapToken) ||
		strings.HasPrefix(kind, v1alpha1.GroupVersion.Group+"/") || IsFleetgates(object)
}
