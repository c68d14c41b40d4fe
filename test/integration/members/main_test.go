package members_test

import (
	"os"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestMain(m *testing.M) { fleet.Main(m) }

// world is a hub and one would-be member.
type world struct {
	t         *testing.T
	hub, east *fleet.Cluster
}

func newWorld(t *testing.T) *world {
	f := fleet.Shared(t, "east")
	return &world{t, f.Hub, f.Member("east")}
}

func (w *world) serve(flags ...string) *fleet.Server {
	w.t.Helper()
	return fleet.Serve(w.t, append(flags, "--kubeconfig="+w.hub.Kubeconfig)...)
}

// run runs a command against the hub, which must succeed, and returns all that it printed.
func (w *world) run(args ...string) string {
	w.t.Helper()
	result, err := fleet.Fleetgate(w.t.Context(), append(args, "--kubeconfig="+w.hub.Kubeconfig)...)
	expect.Must(w.t, err)
	return result.Stderr + result.Stdout
}

// refused runs a command that must exit with 1 and say all the given parts.
func (w *world) refused(args []string, parts ...string) {
	w.t.Helper()
	result, _ := fleet.Fleetgate(w.t.Context(), append(args, "--kubeconfig="+w.hub.Kubeconfig)...)
	if result.ExitCode != 1 || !containsAll(result.Stderr, parts) {
		w.t.Fatalf("%v: exit code %d, want 1 and %q in:\n%s", args, result.ExitCode, parts, result.Stderr)
	}
}

func joinArgs(name, kubeconfig string, flags ...string) []string {
	return append([]string{"join", name, "--member-kubeconfig=" + kubeconfig}, flags...)
}

// await waits until a member's condition has a reason, and a message with all the given parts.
func (w *world) await(name, conditionType, reason string, parts ...string) *v1alpha1.MemberCluster {
	w.t.Helper()
	member := &v1alpha1.MemberCluster{}
	fleet.Eventually(w.t, func() error {
		if err := w.hub.Client.Get(w.t.Context(), client.ObjectKey{Name: name}, member); err != nil {
			return err
		}
		found := meta.FindStatusCondition(member.Status.Conditions, conditionType)
		matches := found != nil && found.Reason == reason && found.ObservedGeneration == member.Generation && containsAll(found.Message, parts)
		return expect.That(matches, "%s of %s is %+v, want %s %q", conditionType, name, found, reason, parts)
	})
	return member
}

func (w *world) publishing(name string) *v1alpha1.MemberCluster {
	w.t.Helper()
	w.await(name, "Ready", "Watching")
	return w.await(name, "Publishing", "LeaseHeld")
}

func (w *world) awaitEvent(object, reason string, parts ...string) {
	w.t.Helper()
	fleet.Eventually(w.t, func() error {
		var events eventsv1.EventList
		err := w.hub.Client.List(w.t.Context(), &events)
		for _, event := range events.Items {
			if event.Regarding.Name == object && event.Reason == reason && containsAll(event.Note, parts) {
				return nil
			}
		}
		return expect.That(false, "no Event %s %q on %s (%v)", reason, parts, object, err)
	})
}

func (w *world) secret(name string) *corev1.Secret {
	w.t.Helper()
	secret := &corev1.Secret{ObjectMeta: inSystem(name)}
	expect.Must(w.t, w.hub.Client.Get(w.t.Context(), client.ObjectKeyFromObject(secret), secret))
	return secret
}

func (w *world) setKubeconfig(secretName string, kubeconfig []byte) {
	w.t.Helper()
	secret := w.secret(secretName)
	secret.Data["kubeconfig"] = kubeconfig
	expect.Must(w.t, w.hub.Client.Update(w.t.Context(), secret))
}

func (w *world) storedConfig(name string) *rest.Config {
	w.t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig(w.secret(name).Data["kubeconfig"])
	expect.Must(w.t, err)
	return config
}

func (w *world) patch(object client.Object, patch string) {
	w.t.Helper()
	expect.Must(w.t, w.hub.Client.Patch(w.t.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

func (w *world) holder() string {
	lease := &coordinationv1.Lease{ObjectMeta: inSystem(v1alpha1.LeaseName)}
	expect.Must(w.t, client.IgnoreNotFound(w.east.Client.Get(w.t.Context(), client.ObjectKeyFromObject(lease), lease)))
	return ptr.Deref(lease.Spec.HolderIdentity, "")
}

func exists(t *testing.T, c *fleet.Cluster, object client.Object) bool {
	t.Helper()
	err := c.Client.Get(t.Context(), client.ObjectKeyFromObject(object), object)
	expect.Must(t, client.IgnoreNotFound(err))
	return !apierrors.IsNotFound(err)
}

func inSystem(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: v1alpha1.SystemNamespace, Name: name}
}

func memberNamed(name string) *v1alpha1.MemberCluster {
	return &v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.Must(t, err)
	return data
}

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}
