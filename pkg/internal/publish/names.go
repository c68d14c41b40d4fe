// Package publish stores bundles, as Secrets in a member or as rendered files, and reads the Secrets back.
package publish

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"fleetgate.dev/fleetgate/pkg/bundle"
	"fleetgate.dev/fleetgate/pkg/internal/naming"
	"fleetgate.dev/fleetgate/pkg/internal/stored"
)

const (
	// SecretType tells our Secrets from a user's, since a Secret's type cannot be edited.
	SecretType corev1.SecretType = "fleetgate.dev/bundle"

	// proxyAnnotation holds the String of the proxy.
	proxyAnnotation = "fleetgate.dev/bundle"
	dataKey         = "bundle"
	headSuffix      = "-bundle"
)

var shardNames = stored.ShardNames()

// HeadName returns the name of the Secret that changes whenever a proxy's bundle does.
func HeadName(proxy bundle.Proxy) string { return naming.Proxy(proxy) + headSuffix }

// SecretNames returns the name of every Secret that a proxy's bundle can ever use, the head first.
func SecretNames(proxy bundle.Proxy) []string {
	names := []string{HeadName(proxy)}
	for _, shard := range shardNames {
		names = append(names, shardName(names[0], shard))
	}
	return names
}

func shardName(head, shard string) string { return head + "-" + shard }

// headOf returns the name of the head that a Secret of this name would belong to.
func headOf(name string) (head string, ok bool) {
	if strings.HasSuffix(name, headSuffix) {
		return name, true
	}
	i := strings.LastIndexByte(name, '-')
	if i < 0 {
		return "", false
	}
	return name[:i], strings.HasSuffix(name[:i], headSuffix) && slices.Contains(shardNames, name[i+1:])
}

// proxyOf returns the proxy that a Secret says it is a part of, if its name and namespace agree. A copy has none.
func proxyOf(secret metav1.Object) (bundle.Proxy, bool) {
	proxy, parsed := parseProxy(secret.GetAnnotations()[proxyAnnotation])
	head, named := headOf(secret.GetName())
	return proxy, parsed && named && head == HeadName(proxy) && (proxy.Namespace == "" || proxy.Namespace == secret.GetNamespace())
}

// parseProxy undoes Proxy.String. What it accepts is safe to use as a path.
func parseProxy(text string) (bundle.Proxy, bool) {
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

func sortProxies(proxies []bundle.Proxy) []bundle.Proxy {
	slices.SortFunc(proxies, func(a, b bundle.Proxy) int { return strings.Compare(a.String(), b.String()) })
	return proxies
}
