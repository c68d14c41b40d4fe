package members_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func (w *world) awaitGone(name string) {
	w.t.Helper()
	fleet.Eventually(w.t, func() error {
		left := exists(w.t, w.hub, memberNamed(name)) || exists(w.t, w.hub, &corev1.Secret{ObjectMeta: inSystem("inventory." + name)})
		return expect.That(!left, "the member %s or its Secret is still there", name)
	})
}

// grant gives serve the rights that the chart grants with these values.
func (w *world) grant(values string) {
	w.t.Helper()
	helm, err := fleet.Tool("helm")
	expect.Must(w.t, err)
	rendered, err := fleet.Run(fleet.Command(w.t.Context(), helm, "template", "fleetgate-test", fleet.Chart(),
		"--namespace=fleetgate-system", "--show-only=templates/inventory.yaml", "--set="+values))
	expect.Must(w.t, err)
	expect.Must(w.t, w.hub.Apply(w.t.Context(), rendered.Stdout))
}

func TestClusterAPISecretsBecomeMembers(t *testing.T) {
	w := newWorld(t)
	secret := func(namespace, name, cluster, fleetLabel string) *corev1.Secret {
		made := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{
				"cluster.x-k8s.io/cluster-name": cluster, "fleet": fleetLabel, "env": "test",
			}},
			Data: map[string][]byte{"value": read(t, w.east.Kubeconfig)},
		}
		expect.Must(t, w.hub.Client.Create(t.Context(), made))
		return made
	}
	east := secret("default", "east-kubeconfig", "east", "edge")
	secret("default", "west-ca", "west", "edge")
	secret("default", "south-kubeconfig", "south", "other")
	secret("kube-system", "north-kubeconfig", "north", "edge")
	w.grant("inventory.clusterAPI.enabled=true,inventory.namespaces={default,kube-public}")
	w.serve("--cluster-api-selector=fleet=edge", "--inventory-namespace=default", "--inventory-namespace=kube-public")
	member := w.publishing("east")
	for _, name := range []string{"west", "south", "north"} {
		if exists(t, w.hub, memberNamed(name)) {
			t.Errorf("%s became a member", name)
		}
	}
	w.refused([]string{"leave", "east"}, "inventory cluster-api")

	t.Log("labels and the credential follow, and a person's own label stays")
	w.patch(member, `{"metadata":{"labels":{"mine":"kept"}}}`)
	w.patch(east, `{"metadata":{"labels":{"env":null,"ring":"canary"}},"stringData":{"value":"{"}}`)
	if labels := w.await("east", "Ready", "InvalidKubeconfig").Labels; labels["mine"] != "kept" || labels["ring"] != "canary" || labels["env"] != "" {
		t.Errorf("labels: %v", labels)
	}

	t.Log("the same name in another namespace waits its turn")
	second := secret("kube-public", "east-kubeconfig", "east", "edge")
	w.awaitEvent(second.Name, "NotJoined", "another member has the name east")
	w.patch(east, `{"metadata":{"labels":{"fleet":"other"}}}`)
	w.publishing("east")
	expect.Must(t, w.hub.Client.Delete(t.Context(), second))
	w.awaitGone("east")
}

func TestClusterProfilesBecomeMembers(t *testing.T) {
	w := newWorld(t)
	plugin, providers := w.plugin(), filepath.Join(t.TempDir(), "providers.json")
	expect.Must(t, os.WriteFile(providers, fmt.Appendf(nil, `{"providers": [{"name": "test", "execConfig": {
		"apiVersion": "client.authentication.k8s.io/v1", "command": %q, "args": ["first"], "provideClusterInfo": true}}]}`, plugin), 0o600))
	w.grant("inventory.clusterProfile.enabled=true,inventory.namespaces={*},inventory.clusterProfile.providerFile=" + providers)
	server := w.serve("--clusterprofile-selector=", "--clusterprofile-provider-file="+providers, "--inventory-namespace=*")
	fleet.Eventually(t, func() error {
		return expect.That(strings.Contains(server.Output(), "Cannot read the inventory"), "the missing CRD is not reported")
	})

	kubectl := func(args ...string) {
		t.Helper()
		_, err := w.hub.Kubectl(t.Context(), args...)
		expect.Must(t, err)
	}
	module, err := fleet.Run(fleet.Command(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/cluster-inventory-api"))
	expect.Must(t, err)
	kubectl("create", "-f", filepath.Join(strings.TrimSpace(module.Stdout), "config/crd/bases/multicluster.x-k8s.io_clusterprofiles.yaml"))
	fleet.Eventually(t, func() error {
		return w.hub.Apply(t.Context(), `{"apiVersion": "multicluster.x-k8s.io/v1alpha1", "kind": "ClusterProfile",
			"metadata": {"name": "east", "namespace": "default", "labels": {"env": "prod"}}, "spec": {"clusterManager": {"name": "test"}}}`)
	})
	w.awaitEvent("east", "NotJoined", "accessProviders")

	kubectl("patch", "clusterprofile", "east", "--subresource=status", "--type=merge", "-p", fmt.Sprintf(`{"status": {"accessProviders": [{
		"name": "test", "cluster": {"server": %q, "certificate-authority-data": %q, "extensions": [
			{"name": "client.authentication.k8s.io/exec", "extension": {"region": "orient"}}]}}]}}`,
		w.east.Config.Host, base64.StdEncoding.EncodeToString(w.east.Config.CAData)))
	if labels := w.publishing("east").Labels; labels["env"] != "prod" {
		t.Errorf("labels: %v", labels)
	}
	if input := string(read(t, plugin+".ran")); !containsAll(input, []string{"first", `"region":"orient"`}) {
		t.Errorf("the plugin got: %s", input)
	}
	kubectl("delete", "clusterprofile", "east")
	w.awaitGone("east")
}
