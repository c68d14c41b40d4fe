package members_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func (w *world) kubeconfigWith(user clientcmdapi.AuthInfo) []byte {
	kubeconfig, err := clientcmd.LoadFromFile(w.east.Kubeconfig)
	expect.Must(w.t, err)
	kubeconfig.AuthInfos[kubeconfig.Contexts[kubeconfig.CurrentContext].AuthInfo] = &user
	data, err := clientcmd.Write(*kubeconfig)
	expect.Must(w.t, err)
	return data
}

// plugin writes an exec plugin that prints the admin's token, and leaves its arguments and input in PATH.ran.
func (w *world) plugin() (path string) {
	path = filepath.Join(w.t.TempDir(), "plugin")
	credential := fmt.Sprintf(`{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":%q}}`, w.east.Config.BearerToken)
	expect.Must(w.t, os.WriteFile(path, []byte("#!/bin/sh\necho \"$* $KUBERNETES_EXEC_INFO\" >>\"$0.ran\"\necho '"+credential+"'\n"), 0o700))
	return path
}

func TestBadCredentialsShowInStatusAndLeaveTheOldOneRunning(t *testing.T) {
	w := newWorld(t)
	allowed, other := w.plugin(), w.plugin()
	exec := func(command string) clientcmdapi.AuthInfo {
		return clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{APIVersion: "client.authentication.k8s.io/v1", Command: command}}
	}
	expect.Must(t, alias.Register(t.Context(), w.hub, "east", read(t, w.east.Kubeconfig)))
	server := w.serve("--allow-exec=" + allowed)
	w.publishing("east")

	for _, bad := range []struct {
		kubeconfig      []byte
		reason, message string
	}{
		{w.kubeconfigWith(exec(other)), "InvalidKubeconfig", "--allow-exec=" + other},
		{w.kubeconfigWith(clientcmdapi.AuthInfo{TokenFile: other}), "InvalidKubeconfig", "tokenFile names a file"},
		{w.kubeconfigWith(clientcmdapi.AuthInfo{Token: "revoked"}), "Unauthorized", "stays in use"},
		{[]byte("{"), "InvalidKubeconfig", "not a kubeconfig"},
		{nil, "InvalidKubeconfig", "nothing under the keys"},
	} {
		w.setKubeconfig("east", bad.kubeconfig)
		w.await("east", "Ready", bad.reason, bad.message)
	}
	w.awaitEvent("east", "Unauthorized")
	if _, err := os.Stat(other + ".ran"); err == nil || strings.Contains(server.Output(), "Stopped writing") || w.holder() == "" {
		t.Fatal("a refused command ran, or the old connection was dropped")
	}

	w.setKubeconfig("east", w.kubeconfigWith(exec(allowed)))
	w.publishing("east")
	read(t, allowed+".ran")
}

func TestSuspendDuplicatesAndRestart(t *testing.T) {
	w := newWorld(t)
	expect.Must(t, alias.Register(t.Context(), w.hub, "east", read(t, w.east.Kubeconfig)))
	server := w.serve()
	w.publishing("east")

	t.Log("a second name is refused, also after a restart and although it sorts first")
	expect.Must(t, alias.Register(t.Context(), w.hub, "again", read(t, w.east.Kubeconfig)))
	again := w.await("again", "Ready", "Duplicate", "already the member east")
	east := w.publishing("east")
	expect.Must(t, server.Stop())
	if holder := w.holder(); holder != "" {
		t.Errorf("%s still holds the Lease after a clean stop", holder)
	}
	server = w.serve()
	fleet.Eventually(t, func() error {
		metrics, err := server.Metrics(t.Context())
		return expect.That(containsAll(metrics, []string{`fleetgate_member_lease_held{cluster="east"} 1`, `reason="Duplicate"`}), "not settled (%v)", err)
	})
	if now := w.await("again", "Ready", "Duplicate"); now.ResourceVersion != again.ResourceVersion {
		t.Errorf("the restart wrote %+v", now.Status)
	}
	if now := w.publishing("east"); !equality.Semantic.DeepEqual(now.Status.Conditions, east.Status.Conditions) {
		t.Errorf("the restart changed %+v to %+v", east.Status, now.Status)
	}

	t.Log("a suspended member is read, and its Lease is free")
	w.patch(east, `{"spec":{"suspend":true}}`)
	w.await("east", "Publishing", "Suspended")
	w.await("east", "Ready", "Watching")
	fleet.Eventually(t, func() error { return expect.That(w.holder() == "", "the Lease is held") })
	w.patch(east, `{"spec":{"suspend":false}}`)
	w.publishing("east")

	t.Log("the second name takes over when the first goes")
	expect.Must(t, w.hub.Client.Delete(t.Context(), east))
	w.publishing("again")
}

func TestMissingRightAndForeignHolderShowInStatus(t *testing.T) {
	w := newWorld(t)
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	expect.Must(t, w.east.Client.Delete(t.Context(), &rbacv1.RoleBinding{ObjectMeta: inSystem("fleetgate-member")}))
	w.serve()
	w.await("east", "Publishing", "LeaseFailed", `add the rule {apiGroups: ["coordination.k8s.io"], resources: [leases], verbs: [get]}`)

	foreign := fleet.Serve(t, "--member=east="+w.east.Kubeconfig)
	fleet.Eventually(t, func() error { return expect.That(w.holder() != "", "the Lease is free") })
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	w.await("east", "Publishing", "HeldElsewhere", w.holder())
	expect.Must(t, foreign.Stop())
	w.publishing("east")
}

func TestPublishingGoesOnWhileTheHubIsAway(t *testing.T) {
	w := newWorld(t)
	hub := w.hub.Proxy(t)
	w.run(joinArgs("east", w.east.Kubeconfig)...)
	server := fleet.Serve(t, "--kubeconfig="+hub.Kubeconfig)
	w.publishing("east")
	hub.Cut()
	fleet.Eventually(t, func() error {
		return expect.That(strings.Contains(server.Output(), "Cannot renew"), "the loss is not noticed")
	})
	expect.Must(t, w.east.Apply(t.Context(), gateway))
	fleet.Eventually(t, func() error { return expect.That(w.proxySecrets() == 2, "no bundle is published") })
	hub.Heal()
}

func TestServeRefusesBadMemberFlags(t *testing.T) {
	w := newWorld(t)
	empty := filepath.Join(t.TempDir(), "empty")
	expect.Must(t, os.WriteFile(empty, nil, 0o600))
	good := "--member=east=" + w.east.Kubeconfig
	for message, flags := range map[string][]string{
		"want NAME=KUBECONFIG":  {"--member=east"},
		"cannot name a member":  {"--member=../east=" + w.east.Kubeconfig},
		"given twice":           {good, good},
		"no such file":          {"--member=east=" + empty + ".not"},
		"no current context":    {"--member=east=" + empty},
		"--inventory-namespace": {"--cluster-api-selector="},
		"need each other":       {"--clusterprofile-selector=a=b"},
	} {
		w.refused(append([]string{"serve", "--metrics-bind-address=0", "--health-probe-bind-address=0"}, flags...), message)
	}
}
