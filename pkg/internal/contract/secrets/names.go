// Package secrets names the Secrets in which a member holds its bundles, and reads them.
package secrets

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/contract/naming"
	"fleetgate.dev/fleetgate/pkg/internal/contract/stored"
)

const (
	// Type tells our Secrets from a user's, since a Secret's type cannot be edited.
	Type corev1.SecretType = "fleetgate.dev/bundle"

	// ProxyAnnotation holds the String of the proxy.
	ProxyAnnotation = "fleetgate.dev/bundle"
	// DataKey is the only key of each Secret.
	DataKey    = "bundle"
	headSuffix = "-bundle"
)

var shardNames = stored.ShardNames()

// HeadName returns the name of the Secret that changes whenever a proxy's bundle does.
func HeadName(proxy bundle.Proxy) string { return naming.Proxy(proxy) + headSuffix }

// Names returns the name of every Secret that a proxy's bundle can ever use, the head first.
func Names(proxy bundle.Proxy) []string {
	names := []string{HeadName(proxy)}
	for _, shard := range shardNames {
		names = append(names, ShardName(names[0], shard))
	}
	return names
}

// ShardName returns the name of the Secret for one slot of a shard.
func ShardName(head, shard string) string { return head + "-" + shard }

// HeadOf returns the name of the head that a Secret of this name would belong to.
func HeadOf(name string) (head string, ok bool) {
	if strings.HasSuffix(name, headSuffix) {
		return name, true
	}
	i := strings.LastIndexByte(name, '-')
	if i < 0 {
		return "", false
	}
	return name[:i], strings.HasSuffix(name[:i], headSuffix) && slices.Contains(shardNames, name[i+1:])
}

// ProxyOf returns the proxy that a Secret says it is a part of, if its name and namespace agree. A copy has none.
func ProxyOf(secret metav1.Object) (bundle.Proxy, bool) {
	proxy, parsed := ParseProxy(secret.GetAnnotations()[ProxyAnnotation])
	head, named := HeadOf(secret.GetName())
	return proxy, parsed && named && head == HeadName(proxy) && (proxy.Namespace == "" || proxy.Namespace == secret.GetNamespace())
}

// ParseProxy undoes Proxy.String. What it accepts is safe to use as a path.
func ParseProxy(text string) (bundle.Proxy, bool) {
	parts := strings.Split(text, "/")
	switch {
	case slices.ContainsFunc(parts, func(part string) bool { return len(validation.IsDNS1123Subdomain(part)) > 0 }):
		return bundle.Proxy{}, false
	case len(parts) == 3 && parts[0] == "gateway":
		return bundle.Proxy{Kind: bundle.Gateway, Namespace: parts[1], Name: parts[2]}, true
	case len(parts) == 2 && parts[0] == "ingressclass":
		return bundle.Proxy{Kind: bundle.IngressClass, Name: parts[1]}, true
	}
	return bundle.Proxy{}, false
}
