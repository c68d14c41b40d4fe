package fleet

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

var shared = struct {
	sync.Mutex
	clusters map[string]func() (*Cluster, error)
}{clusters: map[string]func() (*Cluster, error){}}

// Main is the body of a TestMain whose tests use Shared or SharedCluster.
func Main(m *testing.M) {
	ctrllog.SetLogger(logr.Discard())
	m.Run()
	for _, start := range shared.clusters {
		if c, err := start(); err == nil {
			if err := c.Close(); err != nil {
				fmt.Fprintln(os.Stderr, err)
			}
		}
	}
}

// SharedCluster lends a test the package's cluster of that name, and resets it when the test ends. The first call for
// a name starts the cluster, with that call's options. Tests that borrow the same cluster must not run in parallel.
func SharedCluster(t testing.TB, name string, options Options) *Cluster {
	t.Helper()
	c, err := starter(name, options)()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Reset(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return c
}

// Shared lends a test the package's hub and the named members, as SharedCluster does.
func Shared(t testing.TB, members ...string) *Fleet {
	t.Helper()
	for _, name := range members {
		go starter(name, Options{})() //nolint:errcheck // SharedCluster gets the same error below.
	}
	f := &Fleet{Hub: SharedCluster(t, "hub", hubOptions)}
	for _, name := range members {
		f.Members = append(f.Members, SharedCluster(t, name, Options{}))
	}
	return f
}

func starter(name string, options Options) func() (*Cluster, error) {
	shared.Lock()
	defer shared.Unlock()
	if shared.clusters[name] == nil {
		shared.clusters[name] = sync.OnceValues(func() (*Cluster, error) { return StartCluster(context.Background(), name, options) })
	}
	return shared.clusters[name]
}

// Proxy is NewProxy for a test, which closes it at its end.
func (c *Cluster) Proxy(t testing.TB) *Proxy {
	t.Helper()
	proxy, err := c.NewProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	return proxy
}
