package members_test

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

const gateway = `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: dwara}
spec: {controllerName: fleetgate.dev/dwara}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: default}
spec:
  gatewayClassName: dwara
  listeners: [{name: http, port: 80, protocol: HTTP}]
---
apiVersion: v1
kind: Secret
metadata: {name: theirs, namespace: default, labels: {fleetgate.dev/proxy: edge}}
`

// proxySecrets counts the bundle's Secrets and the user's own one.
func (w *world) proxySecrets() int {
	var secrets corev1.SecretList
	expect.Must(w.t, w.east.Client.List(w.t.Context(), &secrets, client.HasLabels{v1alpha1.ProxyLabel}))
	return len(secrets.Items)
}

func (w *world) hasAccess() bool {
	return exists(w.t, w.east, &corev1.ServiceAccount{ObjectMeta: inSystem("fleetgate-member")}) ||
		exists(w.t, w.east, &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: "fleetgate-member"}})
}

func (w *world) assertLeft(name string) {
	w.t.Helper()
	if w.hasAccess() || exists(w.t, w.hub, memberNamed(name)) || exists(w.t, w.hub, &corev1.Secret{ObjectMeta: inSystem(name)}) {
		w.t.Fatalf("something of %s is left; access: %t", name, w.hasAccess())
	}
}

func TestLeaveKeepsBundlesUnlessItPurges(t *testing.T) {
	w := newWorld(t)
	expect.Must(t, w.east.Apply(t.Context(), gateway))
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	w.serve()
	fleet.Eventually(t, func() error { return expect.That(w.proxySecrets() == 2, "no bundle is published") })

	w.run("leave", "east")
	w.assertLeft("east")
	if w.proxySecrets() != 2 || w.holder() != "" {
		t.Errorf("after leave: %d Secrets, and the Lease's holder is %q", w.proxySecrets(), w.holder())
	}
	if output := w.run("leave", "east"); !strings.Contains(output, "nothing of a member east") {
		t.Errorf("a second leave printed:\n%s", output)
	}

	w.run(joinArgs("east", w.east.Kubeconfig)...)
	w.publishing("east")
	w.run("leave", "east", "--purge")
	w.assertLeft("east")
	if w.proxySecrets() != 1 || !exists(t, w.east, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "theirs"}}) {
		t.Errorf("after a purge: %d Secrets, want only the user's own", w.proxySecrets())
	}
}

func TestLeaveOfADeadMemberSaysWhatIsLeftAndASecondRunFinishes(t *testing.T) {
	w := newWorld(t)
	proxy := w.east.Proxy(t)
	w.run(joinArgs("east", proxy.Kubeconfig)...)
	proxy.Stall()
	w.refused([]string{"leave", "east", "--timeout=1s"}, "left behind", "ServiceAccount fleetgate-system/fleetgate-member", "run this again")
	if exists(t, w.hub, memberNamed("east")) {
		t.Error("the MemberCluster is still there")
	}

	proxy.Heal()
	proxy.Reject(http.StatusInternalServerError, func(r *http.Request) bool {
		return r.Method == http.MethodDelete && strings.Contains(r.URL.Path, "/serviceaccounts/")
	})
	w.refused([]string{"leave", "east"}, "delete ServiceAccount")
	proxy.Heal()
	w.run("leave", "east")
	w.assertLeft("east")
}

func TestForcedLeaveCanBeFinishedWithTheAdminsKubeconfig(t *testing.T) {
	w := newWorld(t)
	proxy, wrong := w.east.Proxy(t), w.east.Proxy(t)
	wrong.Intercept(alias.Alias{Name: "wrong"}.Wrap)
	w.run(joinArgs("east", proxy.Kubeconfig)...)
	w.refused([]string{"leave", "east", "--member-kubeconfig=" + wrong.Kubeconfig}, "is not the member east")

	proxy.Stall()
	if output := w.run("leave", "east", "--force", "--timeout=1s"); !strings.Contains(output, "left behind") || !w.hasAccess() {
		t.Errorf("leave printed:\n%s", output)
	}
	w.run("leave", "east", "--member-kubeconfig="+w.east.Kubeconfig)
	w.assertLeft("east")
}

func TestLeaveOfASecondNameSparesTheFirst(t *testing.T) {
	w := newWorld(t)
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	expect.Must(t, alias.Register(t.Context(), w.hub, "again", read(t, w.east.Kubeconfig)))
	output := w.run("leave", "again", "--purge", "--member-kubeconfig="+w.east.Kubeconfig)
	if !w.hasAccess() || !containsAll(output, []string{"still the member east", "Secret fleetgate-system/again stays"}) {
		t.Errorf("access: %t; leave printed:\n%s", w.hasAccess(), output)
	}
}
