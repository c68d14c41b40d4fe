package members_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/gateway-api/pkg/consts"

	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestJoinStoresALimitedCredentialThatServeRenews(t *testing.T) {
	w := newWorld(t)
	w.run(joinArgs("east", w.east.Kubeconfig, "--label=env=prod")...)
	w.run(joinArgs("east", w.east.Kubeconfig, "--label=ring=canary")...)
	stored := w.storedConfig("east")
	if stored.BearerToken == w.east.Config.BearerToken || len(stored.KeyData) > 0 {
		t.Fatal("the caller's own credential was stored")
	}
	limited, err := client.New(stored, client.Options{})
	expect.Must(t, err)
	for request, want := range map[authorizationv1.ResourceAttributes]bool{
		{Verb: "watch", Resource: "secrets"}:                                                                              true,
		{Verb: "impersonate", Resource: "serviceaccounts", Namespace: "fleetgate-system"}:                                 true,
		{Verb: "impersonate", Resource: "serviceaccounts", Namespace: "kube-system"}:                                      false,
		{Verb: "impersonate", Resource: "users"}:                                                                          false,
		{Verb: "impersonate", Resource: "groups"}:                                                                         false,
		{Verb: "escalate", Group: rbacv1.GroupName, Resource: "clusterroles"}:                                             false,
		{Verb: "bind", Group: rbacv1.GroupName, Resource: "clusterroles"}:                                                 false,
		{Verb: "create", Resource: "serviceaccounts", Subresource: "token", Namespace: "fleetgate-system", Name: "other"}: false,
	} {
		review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &request}}
		if expect.Must(t, limited.Create(t.Context(), review)); review.Status.Allowed != want {
			t.Errorf("%+v is allowed: %t", request, !want)
		}
	}

	server := w.serve()
	member := w.publishing("east")
	version, err := w.east.Clientset.ServerVersion()
	expect.Must(t, err)
	if status := member.Status; status.KubernetesVersion != version.GitVersion || status.GatewayAPIVersion != consts.BundleVersion ||
		status.Objects["Service"] != 1 || len(status.MissingKinds) > 0 || member.Labels["env"] != "prod" || member.Labels["ring"] != "canary" {
		t.Errorf("labels %v, status %+v", member.Labels, status)
	}

	w.patch(w.secret("east"), `{"metadata":{"annotations":{"fleetgate.dev/renew-after":"2000-01-01T00:00:00Z"}}}`)
	w.awaitEvent("east", "TokenRenewed")
	fleet.Eventually(t, func() error {
		return expect.That(strings.Contains(server.Output(), "Switched to the member's new token"), "the new token is not in use")
	})
	if terms := strings.Count(server.Output(), "Took the member's Lease"); terms != 1 {
		t.Errorf("the Lease was taken %d times", terms)
	}
	renewed := w.storedConfig("east").BearerToken
	if renewed == stored.BearerToken || strings.Contains(server.Output(), renewed) || strings.Contains(server.Output(), stored.BearerToken) {
		t.Error("the token was not renewed, or was logged")
	}
}

func TestJoinInstallsTheCRDsOnAClusterThatIsItsOwnHub(t *testing.T) {
	w := newWorld(t)
	w.hub = w.east
	if output := w.run(joinArgs("self", w.east.Kubeconfig)...); !strings.Contains(output, "installed") {
		t.Errorf("join printed:\n%s", output)
	}
	w.serve()
	w.publishing("self")
	w.run("leave", "self")

	t.Log("a local member needs no Secret")
	const local = "{apiVersion: fleetgate.dev/v1alpha1, kind: MemberCluster, metadata: {name: local}, spec: {%s}}"
	for _, spec := range []string{"", "local: false", "local: true, kubeconfigSecretRef: {name: a}"} {
		if err := w.hub.Apply(t.Context(), "---\n"+fmt.Sprintf(local, spec)); err == nil || !strings.Contains(err.Error(), "set either") {
			t.Errorf("spec {%s} gave %v", spec, err)
		}
	}
	expect.Must(t, w.hub.Apply(t.Context(), "---\n"+fmt.Sprintf(local, "local: true")))
	w.publishing("local")
	w.run("leave", "local", "--purge")
}

func TestRefusedJoinChangesNothing(t *testing.T) {
	w := newWorld(t)
	theirs := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "fleetgate-member"}}
	expect.Must(t, w.east.Client.Create(t.Context(), theirs))
	w.refused(joinArgs("east", w.east.Kubeconfig), "ClusterRole fleetgate-member that join did not make")
	expect.Must(t, w.east.Client.Delete(t.Context(), theirs))
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	expect.Must(t, w.hub.Client.Create(t.Context(), &corev1.Secret{ObjectMeta: inSystem("taken")}))

	same, other, dead := w.east.Proxy(t), w.east.Proxy(t), w.east.Proxy(t)
	other.Intercept(alias.Alias{Name: "other"}.Wrap)
	dead.Reject(http.StatusServiceUnavailable, func(*http.Request) bool { return true })
	w.refused(joinArgs("west", same.Kubeconfig), "already the member east")
	w.refused(joinArgs("east", other.Kubeconfig), "belongs to another cluster")
	w.refused(joinArgs("taken", other.Kubeconfig), "Secret fleetgate-system/taken that join did not make")
	w.refused(joinArgs("west", dead.Kubeconfig), "reach the member at "+dead.Config.Host)
	w.refused(joinArgs("West", other.Kubeconfig), "cannot name a member")
	w.refused(joinArgs("west", other.Kubeconfig, "--label=a b=c"), "--label a b=c")
	w.refused(joinArgs("west", other.Kubeconfig, "--server="+strings.Replace(other.Config.Host, "https", "http", 1)), "TLS")
	if writes := append(same.TakeWrites(), other.TakeWrites()...); len(writes) > 0 || exists(t, w.hub, memberNamed("west")) {
		t.Errorf("a refused join wrote: %v", writes)
	}
}

func TestSecondJoinFinishesAnInterruptedOne(t *testing.T) {
	w := newWorld(t)
	proxy := w.east.Proxy(t)
	for _, step := range []string{"/clusterrolebindings/", "/token"} {
		proxy.Reject(http.StatusInternalServerError, func(r *http.Request) bool {
			return r.Method != http.MethodGet && strings.Contains(r.URL.Path, step)
		})
		w.refused(joinArgs("east", proxy.Kubeconfig), "member: ")
		if exists(t, w.hub, memberNamed("east")) {
			t.Fatalf("a MemberCluster exists although %s failed", step)
		}
	}
	proxy.Heal()
	w.run(joinArgs("east", proxy.Kubeconfig)...)
	limited, err := client.New(w.storedConfig("east"), client.Options{})
	expect.Must(t, err)
	fleet.Eventually(t, func() error { return limited.List(t.Context(), &corev1.ServiceList{}) })
}

func TestPrintedManifestsApplyAndJoinCompletesThem(t *testing.T) {
	w := newWorld(t)
	forMember, forHub := w.run("join", "east", "--print=member"), w.run("join", "east", "--print=hub", "--label=env=prod")
	if all := w.run("join", "east", "--print", "--label=env=prod"); all != forMember+forHub || exists(t, w.hub, memberNamed("east")) {
		t.Errorf("--print made the member, or printed:\n%s", all)
	}
	expect.Must(t, w.east.Apply(t.Context(), forMember))
	expect.Must(t, w.hub.Apply(t.Context(), forHub))
	w.serve()
	w.await("east", "Ready", "SecretNotFound", "fleetgate-system/east")
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	if labels := w.publishing("east").Labels; labels["env"] != "prod" {
		t.Errorf("labels: %v", labels)
	}
}
