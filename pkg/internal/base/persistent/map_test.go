package persistent

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestSnapshotsAndTheirDifferencesAgreeWithPlainMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	versions, models := []Map[int]{{}}, []map[string]int{{}}
	for range 2000 {
		next, model := versions[len(versions)-1], maps.Clone(models[len(models)-1])
		if key := strconv.Itoa(random.IntN(60)); random.IntN(3) == 0 {
			next = next.Without(key)
			delete(model, key)
		} else {
			model[key] = 1 + random.IntN(3)
			next = next.With(key, model[key])
		}
		versions, models = append(versions, next), append(models, model)

		earlier := random.IntN(len(versions))
		replayed := maps.Collect(versions[earlier].All())
		if !maps.Equal(replayed, models[earlier]) || versions[earlier].Len() != len(replayed) {
			t.Fatalf("version %d changed: got %v, want %v", earlier, replayed, models[earlier])
		}
		var keys []string
		for change := range next.Diff(versions[earlier]) {
			if change.Old == change.New || change.Old != replayed[change.Key] {
				t.Fatalf("wrong change %+v from %v", change, replayed)
			}
			keys = append(keys, change.Key)
			replayed[change.Key] = change.New
		}
		maps.DeleteFunc(replayed, func(_ string, value int) bool { return value == 0 })
		if !maps.Equal(replayed, model) || !slices.IsSorted(keys) {
			t.Fatalf("changes to %v gave %v, want %v", keys, replayed, model)
		}
	}
}
