package tenancy

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

func newTenant(name string, created int64, hostnames ...string) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.Unix(created, 0)},
		Spec: v1alpha1.TenantSpec{
			ClusterSelector: &metav1.LabelSelector{},
			Namespaces:      v1alpha1.TenantNamespaces{Names: []string{name, "shared", v1alpha1.SystemNamespace}},
			Hostnames:       hostnames,
		},
	}
}

func TestOlderTenantWinsOverlaps(t *testing.T) {
	rules := NewRules([]*v1alpha1.Tenant{
		newTenant("late", 3, "a.shop.test", "late.test.org"),
		newTenant("wide", 2, "*.test"),
		newTenant("shop", 1, "shop.test", "*.shop.test"),
		newTenant("free", 4),
	})
	for _, c := range []struct {
		tenant, pattern string
		want            []string
	}{
		{"shop", "", []string{"shop.test", "*.shop.test"}},
		{"shop", "*.test", []string{"shop.test", "*.shop.test"}},
		{"shop", "a.shop.test", []string{"a.shop.test"}},
		{"shop", "other.org", nil},
		{"wide", "shop.test", nil},
		{"wide", "*.shop.test", nil},
		{"wide", "*.test", []string{"*.test"}},
		{"late", "a.shop.test", nil},
		{"free", "x.test", nil},
		{"free", "*.org", []string{"*.org"}},
		{"", "shop.test", nil},
		{"", "", []string{""}},
	} {
		if got := rules.Narrow(c.tenant, c.pattern); !slices.Equal(got, c.want) {
			t.Errorf("Narrow(%q, %q) = %q, want %q", c.tenant, c.pattern, got, c.want)
		}
	}
	for tenant, want := range map[string]int{"shop": 0, "wide": 2, "late": 1} {
		if got := rules.Overlaps(tenant); len(got) != want {
			t.Errorf("overlaps of %s: %q, want %d", tenant, got, want)
		}
	}
	for namespace, want := range map[string]string{"shared": "shop", "late": "late", "other": "", v1alpha1.SystemNamespace: ""} {
		if got := rules.TenantOf(nil, namespace, nil); got != want {
			t.Errorf("namespace %s is of %q, want %q", namespace, got, want)
		}
	}
}

func TestAbsentClusterSelectorPicksNoCluster(t *testing.T) {
	tenant := newTenant("shop", 1)
	tenant.Spec.ClusterSelector = nil
	if got := NewRules([]*v1alpha1.Tenant{tenant}).TenantOf(nil, "shop", nil); got != "" {
		t.Errorf("got tenant %q", got)
	}
}
