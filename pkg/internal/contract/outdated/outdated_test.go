package outdated

import (
	"fmt"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/pkg/bundle"
)

func gateway(name string) bundle.Proxy {
	return bundle.Proxy{Kind: bundle.Gateway, Namespace: "shop", Name: name}
}

func TestAListNamesJustItsProxies(t *testing.T) {
	class := bundle.Proxy{Kind: bundle.IngressClass, Name: "edge"}
	// This is the stored form, which must not change.
	stored := On(&coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{
		Annotations: map[string]string{"fleetgate.dev/outdated-v1": "gateway/shop/edge-2,ingressclass/edge"},
	}})
	if list := ListOf([]bundle.Proxy{class, gateway("edge-2")}); list != stored {
		t.Errorf("got %q, want %q", list, stored)
	}
	for proxy, want := range map[bundle.Proxy]bool{class: true, gateway("edge-2"): true, gateway("edge"): false} {
		if stored.Has(proxy) != want || ListOf(nil).Has(proxy) {
			t.Errorf("%s: listed: %t, want %t; in the empty list: %t", proxy, stored.Has(proxy), want, ListOf(nil).Has(proxy))
		}
	}
}

func TestALongListStandsForAll(t *testing.T) {
	var many []bundle.Proxy
	for i := range maxNamed + 1 {
		many = append(many, gateway(fmt.Sprint("edge-", i)))
	}
	if list := ListOf(many); list != "*" || !list.Has(gateway("other")) {
		t.Errorf("got %.50q", list)
	}
}
