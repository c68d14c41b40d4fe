package faults

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/scenario"
)

// world is a member that changes at random, and a witness of every state that its bundles pass through.
type world struct {
	scenario.Member
	random  *rand.Rand
	changes int
	// routes are the short-lived routes that exist now.
	routes []string

	mu sync.Mutex
	// lasting are the hostnames of the routes that are never deleted. While there are none, the witness rests.
	lasting   []string
	witnessed int
	// afterWrite, if set, runs after each write of a bundle's Secret, before serve hears the answer.
	afterWrite func()
}

func newWorld(t *testing.T, cluster *fleet.Cluster) *world {
	w := &world{Member: scenario.NewMember(t, cluster), random: rand.New(rand.NewPCG(*seed, 0))}
	w.Apply(t, scenario.Base, scenario.NewCertificate(t).Secret(), scenario.Backend("shop", "cart", "10.1.0.1"),
		scenario.Route("cart", "cart.example.com", "name: cart"), scenario.Ingress("blog", "fleetgate", "blog.example.com", "cart"))
	t.Cleanup(func() { w.rest() })
	return w
}

// change makes a few changes, of which at least one shows in both bundles.
func (w *world) change(t *testing.T) {
	t.Helper()
	w.changes++
	manifests := []string{scenario.Endpoints("shop", "cart", fmt.Sprintf("10.2.0.%d", w.changes))}
	if len(w.routes) > 0 && w.random.IntN(2) == 0 {
		w.Run(t, "delete", "httproute", "--namespace=shop", "--ignore-not-found", w.routes[0])
		w.routes = w.routes[1:]
	}
	if w.random.IntN(2) == 0 {
		name := fmt.Sprint("offer-", w.changes)
		manifests, w.routes = append(manifests, scenario.Route(name, name+".example.com", "name: cart")), append(w.routes, name)
	}
	if w.random.IntN(2) == 0 {
		manifests = append(manifests, scenario.NewCertificate(t).Secret())
	}
	w.Apply(t, manifests...)
}

func (w *world) bulkyRoute(name string) string {
	return strings.Replace(scenario.Route(name, name+".example.com", "name: cart"), "backendRefs:", scenario.BulkyFilters(w.random)+", backendRefs:", 1)
}

// converge waits until what is published equals a fresh translation.
func (w *world) converge(t *testing.T) {
	t.Helper()
	want := w.Translated(t)
	expect.Must(t, want.Hold(scenario.Edge, "cart.example.com"))
	w.AwaitFiles(t, func(got scenario.Files) error { return got.Equal(want) })
}

// witness reads the bundles after every single write, as an agent would at the worst moment. They must be whole, and
// hold the lasting hostnames. It replaces any fault that the link has.
func (w *world) witness(t *testing.T, lasting ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lasting = lasting
	w.Link.Intercept(func(next http.Handler) http.Handler { return w.witnessing(t, next) })
}

func (w *world) witnessing(t *testing.T, next http.Handler) http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || !strings.Contains(r.URL.Path, "/secrets") {
			next.ServeHTTP(response, r)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		answer := httptest.NewRecorder()
		next.ServeHTTP(answer, r)
		if len(w.lasting) > 0 {
			w.witnessed++
			files, err := w.Published(context.Background())
			if err == nil {
				err = files.Hold("", w.lasting...)
			}
			if err != nil {
				t.Errorf("after %s %s: %v", r.Method, r.URL.Path, err)
			}
		}
		if w.afterWrite != nil {
			w.afterWrite()
		}
		maps.Copy(response.Header(), answer.Header())
		response.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(response)
	})
}

// rest stops the witness, and returns how many writes it has seen in all.
func (w *world) rest() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lasting, w.afterWrite = nil, nil
	return w.witnessed
}

// dropLease spares a test the wait for a dead holder's Lease to run out.
func (w *world) dropLease(t *testing.T) {
	w.Run(t, "delete", "lease", "--namespace=fleetgate-system", "fleetgate")
}
