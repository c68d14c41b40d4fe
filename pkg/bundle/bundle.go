// Package bundle holds all that the dwara of one proxy needs, and renders it to dwara's files.
package bundle

import (
	"path"

	"fleetgate.dev/fleetgate/pkg/internal/model/record"
)

// ProxyKind is the kind of object that a proxy stands for.
type ProxyKind string

// The kinds of proxy.
const (
	Gateway      ProxyKind = "Gateway"
	IngressClass ProxyKind = "IngressClass"
)

// Proxy names a Gateway or an IngressClass in one cluster. An IngressClass has no namespace.
type Proxy struct {
	Kind      ProxyKind
	Namespace string
	Name      string
}

// String returns the proxy's folder below that of its cluster: gateway/NAMESPACE/NAME or ingressclass/NAME.
func (p Proxy) String() string {
	if p.Kind == IngressClass {
		return path.Join("ingressclass", p.Name)
	}
	return path.Join("gateway", p.Namespace, p.Name)
}

// Bundle is the immutable configuration of one proxy.
type Bundle struct {
	proxy   Proxy
	records record.Set
}

// New makes a bundle of records. It is for fleetgate's own packages; others get bundles from a reconciler.
func New(proxy Proxy, records record.Set) *Bundle {
	return &Bundle{proxy: proxy, records: records}
}

// Proxy returns whose bundle this is.
func (b *Bundle) Proxy() Proxy { return b.proxy }

// Records returns the bundle's contents, for fleetgate's own packages.
func (b *Bundle) Records() record.Set { return b.records }

// Generation returns the generation of the Gateway that the bundle was made from, or 0 for an IngressClass.
func (b *Bundle) Generation() int64 { return b.listeners().Generation }

func (b *Bundle) listeners() *record.Listeners {
	if found, _ := b.records.Get(record.ListenersKey); found != nil && found.Listeners != nil {
		return found.Listeners
	}
	return &record.Listeners{}
}
