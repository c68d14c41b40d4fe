package tenancy

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

func annotated(tenant *v1alpha1.Tenant, record string) *v1alpha1.Tenant {
	metav1.SetMetaDataAnnotation(&tenant.ObjectMeta, v1alpha1.FirstCreatedAnnotation, record)
	return tenant
}

func TestOwnershipFollowsTheRecordedAge(t *testing.T) {
	const host = "shop.test"
	shop := func(created int64) *v1alpha1.Tenant { return newTenant("shop", created, host) }
	blog := func(created int64) *v1alpha1.Tenant { return newTenant("blog", created, host) }
	shopRecord, blogRecord := AgeRecord(shop(10)), AgeRecord(blog(20))
	if want := "v1/shop/1970-01-01T00:00:10Z"; shopRecord != want {
		t.Fatalf("the record is %q, want %q", shopRecord, want)
	}
	inStatus := shop(99)
	inStatus.Status.FirstCreated = shopRecord
	inFile := annotated(shop(0), shopRecord)
	inFile.CreationTimestamp = metav1.Time{}

	for name, tenants := range map[string][]*v1alpha1.Tenant{
		"neither is recorded yet":          {shop(10), blog(20)},
		"only the older is recorded":       {annotated(shop(10), shopRecord), blog(20)},
		"only the younger is recorded":     {shop(10), annotated(blog(20), blogRecord)},
		"restored in one second":           {annotated(shop(90), shopRecord), annotated(blog(90), blogRecord)},
		"restored in the other order":      {annotated(shop(99), shopRecord), annotated(blog(90), blogRecord)},
		"a new one came before a restore":  {annotated(shop(99), shopRecord), blog(90)},
		"the annotation was dropped":       {inStatus, annotated(blog(90), blogRecord)},
		"a copy has another's annotation":  {annotated(shop(10), shopRecord), annotated(blog(20), shopRecord)},
		"the annotation is malformed":      {shop(10), annotated(blog(20), "v1/blog/yesterday")},
		"a file without a creation time":   {inFile, blog(20)},
		"an admin has changed their order": {annotated(shop(30), shopRecord), blog(20)},
	} {
		rules := NewRules(tenants)
		if hostOwner, namespaceOwner := rules.Owner(host), rules.TenantOf(nil, "shared", nil); hostOwner != "shop" || namespaceOwner != "shop" {
			t.Errorf("%s: %s has the hostname and %s the namespace, want shop", name, hostOwner, namespaceOwner)
		}
	}
}
