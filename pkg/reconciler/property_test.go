package reconciler_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/reconciler"
)

var seeds = flag.Uint64("seeds", 15, "number of random histories in TestAnyOrderOfChangesGivesTheBytesOfAFreshReconciler")

type version struct {
	ref    reconciler.ObjectRef
	object kinds.Object
}

// versions returns every object of every script. Scripts share names, so many are versions of one object.
func versions(t *testing.T) (all []version) {
	for _, path := range glob(t, "testdata/scripts/*.txt") {
		for _, s := range readScript(t, path) {
			for ref, object := range objectsOf(t, s) {
				object.SetCreationTimestamp(metav1.Unix(int64(s.line%3), 0))
				all = append(all, version{ref, object})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b version) int { return strings.Compare(a.ref.String(), b.ref.String()) })
	return all
}

func TestAnyOrderOfChangesGivesTheBytesOfAFreshReconciler(t *testing.T) {
	pool, routed := versions(t), 0
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		options := reconciler.Options{FrontDoor: seed%3 == 1, Builtin: seed%3 == 2}
		incremental, held := reconciler.New(options), map[reconciler.ObjectRef]kinds.Object{}
		var earlier reconciler.Output
		var earlierDump map[string]string

		for round := range 6 {
			for range 60 {
				if next := pool[random.IntN(len(pool))]; random.IntN(5) == 0 {
					incremental.Delete(next.object)
					delete(held, next.ref)
				} else {
					incremental.Upsert(next.object)
					held[next.ref] = next.object
				}
				if random.IntN(3) == 0 {
					reconcile(t, incremental)
				}
			}
			fresh := reconciler.New(options)
			for object := range maps.Values(held) {
				fresh.Upsert(object)
			}
			output := reconcile(t, incremental)
			got := dump(t, output)
			if diff := cmp.Diff(dump(t, reconcile(t, fresh)), got); diff != "" {
				t.Fatalf("seed %d, round %d (-fresh +incremental):\n%s", seed, round, diff)
			}
			if round > 0 && !maps.Equal(earlierDump, dump(t, earlier)) {
				t.Fatalf("seed %d, round %d: an earlier Output has changed", seed, round)
			}
			checkConfigs(t, output)
			earlier, earlierDump = output, got
			for key := range got {
				routed += strings.Count(key, ":route/")
			}
		}

		for _, object := range held {
			incremental.Delete(object)
		}
		if left := dump(t, reconcile(t, incremental)); len(left) > 0 {
			t.Fatalf("seed %d: with every object deleted, this is left: %v", seed, left)
		}
	}
	if routed < 10*int(*seeds) {
		t.Errorf("the histories served only %d routes, which tests too little", routed)
	}
}
