package registry_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	gatewayv1beta1 "sigs.k8s.io/gateway-api/apis/v1beta1"
	"sigs.k8s.io/gateway-api/pkg/consts"

	"fleetgate.dev/fleetgate/pkg/registry"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// httpRouteCRD returns the CRD with v1beta1 and, if asked for, v1.
func httpRouteCRD(t *testing.T, withV1 bool) *apiextensionsv1.CustomResourceDefinition {
	all, err := fleet.GatewayAPICRDs(fleet.Standard)
	expect.Must(t, err)
	crd := all[slices.IndexFunc(all, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Spec.Names.Kind == "HTTPRoute" })].DeepCopy()
	for i := range crd.Spec.Versions {
		version := &crd.Spec.Versions[i]
		version.Served = withV1 || version.Name == "v1beta1"
	}
	return crd
}

// TestCRDLifeCycle follows one CRD from absent over old and upgraded to deleted, since each step needs the last.
func TestCRDLifeCycle(t *testing.T) {
	c := bareCluster(t)
	proxy := c.Proxy(t)
	r := start(t, registry.Options{})
	r.Set("east", proxy.Config)
	member := r.ready("east")
	if missing := r.Status("east").MissingKinds; !slices.Contains(missing, "HTTPRoute") || slices.Contains(missing, "Ingress") {
		t.Fatalf("missing kinds without the Gateway API: %v", missing)
	}

	t.Log("the CRD arrives late, in an older version")
	expect.Must(t, c.InstallCRDs(httpRouteCRD(t, false)))
	create(t, c, &gatewayv1beta1.HTTPRoute{ObjectMeta: inDefault("cart")})
	member = r.successor(member)
	awaitObject(t, member.Informer(httpRoutes), "cart", true)
	status := r.Status("east")
	if member.Version(httpRoutes) != "v1beta1" || slices.Contains(status.MissingKinds, "HTTPRoute") ||
		status.GatewayAPIVersion != consts.BundleVersion || status.Objects["HTTPRoute"] != 1 {
		t.Fatalf("version %q, status %+v", member.Version(httpRoutes), status)
	}
	route := member.Informer(httpRoutes).Get("default", "cart").(*gatewayv1.HTTPRoute).DeepCopy()
	route.Status.Parents = []gatewayv1.RouteParentStatus{}
	expect.Must(t, member.GetClient().Status().Update(t.Context(), route))

	t.Log("it is upgraded")
	expect.Must(t, c.InstallCRDs(httpRouteCRD(t, true)))
	if member = r.successor(member); member.Version(httpRoutes) != "v1" {
		t.Fatalf("version %q after the upgrade", member.Version(httpRoutes))
	}

	t.Log("discovery fails, and then leaves the kind out")
	discovery := func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, gatewayv1.GroupName+"/v1") }
	proxy.Reject(http.StatusServiceUnavailable, discovery)
	restarted := start(t, registry.Options{})
	restarted.Set("east", proxy.Config)
	restarted.await("east", "WatchFailed", "discover the Gateway API")
	if restarted.engagements("east") != 0 {
		t.Fatal("engaged although discovery failed")
	}
	proxy.Reject(http.StatusNotFound, discovery)
	if restarted.ready("east").Informer(httpRoutes).Len() != 1 {
		t.Fatal("a kind that discovery left out was taken for missing")
	}
	proxy.Heal()

	t.Log("it is deleted, and one route holds it up")
	held := &gatewayv1.HTTPRoute{ObjectMeta: inDefault("held")}
	held.Finalizers = []string{"example.com/hold"}
	create(t, c, held)
	awaitObject(t, member.Informer(httpRoutes), "held", true)
	var deletions atomic.Int32
	member.Informer(httpRoutes).Subscribe(t.Context(), func(_, after client.Object) {
		if after == nil {
			deletions.Add(1)
		}
	})
	expect.Must(t, c.Client.Delete(t.Context(), httpRouteCRD(t, true)))
	r.await("east", "CRDTerminating", "httproutes.gateway.networking.k8s.io")
	expect.Must(t, member.Err()) // The other kinds go on.
	fleet.Eventually(t, func() error {
		return expect.That(member.Informer(httpRoutes).Get("default", "held").GetDeletionTimestamp() != nil, "the routes are not being deleted")
	})
	expect.Must(t, c.Client.Patch(t.Context(), held, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))))
	if member = r.successor(member); member.Version(httpRoutes) != "" || member.Informer(httpRoutes).Len() != 0 {
		t.Errorf("the kind is still there, in version %q", member.Version(httpRoutes))
	}
	if deletions.Load() != 0 {
		t.Errorf("%d deletions got through while the CRD was terminating", deletions.Load())
	}
}
