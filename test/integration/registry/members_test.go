package registry_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"fleetgate.dev/fleetgate/pkg/registry"
	"fleetgate.dev/fleetgate/test/internal/alias"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// holdLists makes an alias's lists of Services hang until release is closed. It reports each on held.
func holdLists(proxy *fleet.Proxy, name string, held func(), release <-chan struct{}) {
	proxy.Intercept(func(next http.Handler) http.Handler {
		return alias.Alias{Name: name}.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/api/v1/services" && !r.URL.Query().Has("watch") {
				held()
				select {
				case <-release:
				case <-r.Context().Done():
				}
			}
			next.ServeHTTP(w, r)
		}))
	})
}

func TestMembersThatAreDownHangOrForbidAListDelayNobody(t *testing.T) {
	c := bareCluster(t)
	down, hung, slow, forbidding := aliasOf(t, c, "down"), aliasOf(t, c, "hung"), c.Proxy(t), aliasOf(t, c, "forbidding")
	down.Cut()
	hung.Stall()
	listing, release := make(chan struct{}), make(chan struct{})
	holdLists(slow, "slow", sync.OnceFunc(func() { close(listing) }), release)
	powerless, err := c.ServiceAccountConfig(t.Context(), "default", "powerless")
	expect.Must(t, err)
	powerless.Host, powerless.CAData = forbidding.Config.Host, forbidding.Config.CAData

	r := start(t, registry.Options{ConcurrentStarts: 1})
	r.Set("down", down.Config)
	r.Set("hung", hung.Config)
	r.Set("forbidding", powerless)
	r.Set("slow", slow.Config)
	<-listing
	r.Set("good", c.Config)

	r.ready("good")
	r.await("down", "Unreachable")
	r.await("forbidding", "Forbidden", `add the rule {apiGroups: ["apiextensions.k8s.io"], resources: [customresourcedefinitions], verbs: [get, list, watch]}`)
	for _, name := range []string{"down", "hung", "slow", "forbidding"} {
		if r.engagements(name) != 0 || r.Member(name) != nil {
			t.Errorf("%s was engaged before it had synced", name)
		}
	}
	close(release)
	r.ready("slow")
}

func TestStartsAreBounded(t *testing.T) {
	c := bareCluster(t)
	r := start(t, registry.Options{ConcurrentStarts: 2})
	listing, release := make(chan string, 5), make(chan struct{})
	var mu sync.Mutex
	var order []string
	began := time.Now()
	for i := range cap(listing) {
		name, proxy := fmt.Sprint("m", i), c.Proxy(t)
		holdLists(proxy, name, sync.OnceFunc(func() {
			mu.Lock()
			defer mu.Unlock()
			order = append(order, name)
			listing <- name
		}), release)
		r.Set(name, proxy.Config)
	}
	for range cap(listing) {
		<-listing
	}
	// Each member that hangs keeps its slot for 3 s, so the fifth cannot list before two such waits are over.
	if took := time.Since(began); took < 6*time.Second {
		t.Errorf("five members were listing after %s, with two slots", took)
	}
	close(release)
	for _, name := range order {
		r.ready(name)
	}
}

func TestHealthComesFromTheWatchesAndRecovers(t *testing.T) {
	c := bareCluster(t)
	proxy := c.Proxy(t)
	r := start(t, registry.Options{})
	r.Set("east", proxy.Config)
	member := r.ready("east")
	create(t, c, service("gone"))
	awaitObject(t, member.Informer(services), "gone", true)

	// The server answers all else, so no ping would notice.
	proxy.Reject(http.StatusForbidden, func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/services") })
	proxy.Drop()
	r.await("east", "Forbidden", "list services")
	expect.Must(t, c.Client.Delete(t.Context(), service("gone")))
	create(t, c, service("new"))
	if member.Err() == nil || member.Informer(services).Get("default", "gone") == nil {
		t.Errorf("a failing member must say so and keep its last objects; Err is %v", member.Err())
	}

	proxy.Heal()
	if r.ready("east") != member {
		t.Error("the connection was replaced")
	}
	awaitObject(t, member.Informer(services), "gone", false)
	awaitObject(t, member.Informer(services), "new", true)
}

func TestRotationKeepsOldConnectionUntilNewOneSyncs(t *testing.T) {
	c := bareCluster(t)
	first, second := c.Proxy(t), c.Proxy(t)
	r := start(t, registry.Options{})
	r.Set("east", first.Config)
	old := r.ready("east")

	bad := rest.CopyConfig(second.Config)
	bad.BearerToken = "revoked"
	r.Set("east", bad)
	r.await("east", "Unauthorized", "the previous one stays in use")
	create(t, c, service("meanwhile"))
	awaitObject(t, old.Informer(services), "meanwhile", true)

	r.Set("east", second.Config)
	current := r.successor(old)
	if !r.overlaps[current] || r.engagements("east") != 2 {
		t.Errorf("want two engagements that overlap, got %d; overlap: %t", r.engagements("east"), r.overlaps[current])
	}
	fleet.Eventually(t, func() error { return expect.That(first.Connections() == 0, "the old connection is open") })
	create(t, c, service("afterwards"))
	awaitObject(t, current.Informer(services), "afterwards", true)
}

func TestSecondNameForOneClusterIsRefused(t *testing.T) {
	c := bareCluster(t)
	r := start(t, registry.Options{})
	r.Set("one", c.Config)
	r.Set("two", c.Proxy(t).Config)
	id := r.ready("one").ID()
	r.await("two", "Duplicate", "already the member one", id)

	r.Reserve("two", id)
	r.await("one", "Duplicate", "already the member two")
	r.ready("two")

	r.Reserve("two", "")
	r.Remove("two")
	r.ready("one")
}

func TestAnotherClusterAtTheSameAddressGetsANewConnection(t *testing.T) {
	proxy := aliasOf(t, bareCluster(t), "before")
	r := start(t, registry.Options{})
	r.Set("east", proxy.Config)
	old := r.ready("east")

	proxy.Cut()
	r.await("east", "Unreachable")
	proxy.Heal()
	proxy.Intercept(alias.Alias{Name: "after"}.Wrap)
	if id := r.successor(old).ID(); id != "alias-after" {
		t.Errorf("the cluster's ID is %s", id)
	}
}

func TestRestoredClusterIsListedAgain(t *testing.T) {
	c := bareCluster(t)
	create(t, c, service("restored"))
	restore, err := c.Backup()
	expect.Must(t, err)
	expect.Must(t, c.Client.Delete(t.Context(), service("restored")))
	for i := range 100 {
		create(t, c, service(fmt.Sprint("lost-", i)))
	}
	r := start(t, registry.Options{})
	r.Set("east", c.Config)
	informer := r.ready("east").Informer(services)
	awaitObject(t, informer, "lost-99", true)

	expect.Must(t, restore(t.Context()))
	create(t, c, service("later"))
	awaitObject(t, informer, "lost-99", false)
	awaitObject(t, informer, "restored", true)
	awaitObject(t, informer, "later", true)
}
