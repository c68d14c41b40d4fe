package registry_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/registry"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestCachesHoldNoSecretDataAndNoManagedFields(t *testing.T) {
	c := bareCluster(t)
	secret := &corev1.Secret{ObjectMeta: inDefault("tls"), StringData: map[string]string{"key": "hidden"}}
	secret.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: `{"stringData":{"key":"hidden"}}`, "other": "kept"}
	create(t, c, secret)
	create(t, c, service("web"))
	r := start(t, registry.Options{})
	r.Set("east", c.Config)
	member := r.ready("east")

	cached := member.Informer(secrets).Get("default", "tls").(*metav1.PartialObjectMetadata)
	if len(cached.Annotations) != 1 || cached.Annotations["other"] != "kept" || cached.ManagedFields != nil {
		t.Errorf("cached Secret: %+v", cached)
	}
	if fields := member.Informer(services).Get("default", "web").GetManagedFields(); fields != nil {
		t.Errorf("cached Service has managedFields: %v", fields)
	}
	fetched := &corev1.Secret{}
	expect.Must(t, member.GetClient().Get(t.Context(), client.ObjectKeyFromObject(secret), fetched))
	if string(fetched.Data["key"]) != "hidden" {
		t.Errorf("fetched Secret: %v", fetched.Data)
	}
}

func TestChangesMissedInAnOutageArriveAsPlainEvents(t *testing.T) {
	c := bareCluster(t)
	proxy := c.Proxy(t)
	for _, name := range []string{"same", "deleted", "remade"} {
		create(t, c, service(name))
	}
	r := start(t, registry.Options{})
	r.Set("east", proxy.Config)
	informer := r.ready("east").Informer(services)
	var mu sync.Mutex
	events := map[string][]string{}
	informer.Subscribe(t.Context(), func(before, after client.Object) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case before == nil:
			events[after.GetName()] = append(events[after.GetName()], "add")
		case after == nil:
			name := before.(*corev1.Service).Name
			events[name] = append(events[name], "delete")
		default:
			events[after.GetName()] = append(events[after.GetName()], "update")
		}
	})

	proxy.Cut()
	r.await("east", "Unreachable")
	expect.Must(t, c.Client.Delete(t.Context(), service("deleted")))
	expect.Must(t, c.Client.Delete(t.Context(), service("remade")))
	create(t, c, service("remade"))
	proxy.Heal()
	r.ready("east")

	mu.Lock()
	defer mu.Unlock()
	for name, want := range map[string][]string{"same": {"add"}, "deleted": {"add", "delete"}, "remade": {"add", "delete", "add"}} {
		if !slices.Equal(events[name], want) {
			t.Errorf("events of %s: %v, want %v", name, events[name], want)
		}
	}
}

func TestOnDemandInformersAreSharedPagedAndStopped(t *testing.T) {
	c := bareCluster(t)
	const count = 510 // more than a page
	for i := range count {
		create(t, c, &corev1.PodTemplate{ObjectMeta: inDefault(fmt.Sprint("t", i)), Template: corev1.PodTemplateSpec{
			Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "image"}}},
		}})
	}
	t.Cleanup(func() {
		expect.Must(t, c.Client.DeleteAllOf(context.Background(), &corev1.PodTemplate{}, client.InNamespace("default")))
	})
	proxy := c.Proxy(t)
	var open atomic.Int32
	proxy.Intercept(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/v1/podtemplates" && r.URL.Query().Has("watch") {
				open.Add(1)
				defer open.Add(-1)
			}
			next.ServeHTTP(w, r)
		})
	})
	r := start(t, registry.Options{})
	r.Set("east", proxy.Config)
	member := r.ready("east")

	query := registry.Query{Resource: corev1.SchemeGroupVersion.WithResource("podtemplates")}
	first, stopFirst := context.WithCancel(t.Context())
	second, stopSecond := context.WithCancel(t.Context())
	defer stopSecond()
	informer, again := member.Watch(first, query), member.Watch(second, query)
	expect.Must(t, informer.WaitForSync(t.Context()))
	if informer != again || open.Load() != 1 || informer.Len() != count {
		t.Fatalf("shared: %t, watches: %d, objects: %d", informer == again, open.Load(), informer.Len())
	}
	if kind := informer.Get("default", "t0").(*unstructured.Unstructured).GetKind(); kind != "PodTemplate" {
		t.Errorf("kind %q", kind)
	}
	stopFirst()
	expect.Must(t, c.Client.Delete(t.Context(), &corev1.PodTemplate{ObjectMeta: inDefault("t0")}))
	awaitObject(t, informer, "t0", false)
	stopSecond()
	fleet.Eventually(t, func() error { return expect.That(open.Load() == 0, "the watch is open without a user") })

	absent := member.Watch(t.Context(), registry.Query{Resource: corev1.SchemeGroupVersion.WithResource("absents")})
	if err := absent.WaitForSync(t.Context()); !apierrors.IsNotFound(err) || member.Err() != nil {
		t.Errorf("an absent resource gave %v, and the member's health is %v", err, member.Err())
	}
}
