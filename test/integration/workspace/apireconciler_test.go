package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/workspace"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestMain(m *testing.M) { fleet.Main(m) }

const (
	tenant = `{apiVersion: fleetgate.dev/v1alpha1, kind: Tenant, metadata: {name: shop}, spec: {exports: [routing, toys]}}`
	export = `{apiVersion: fleetgate.dev/v1alpha1, kind: APIExport, metadata: {name: toys}, spec: {resources: [
  {group: example.test, resource: kites, schema: v1.kites.example.test, verbs: ["*"], selector: {matchLabels: {colour: %s}}}]}}`
	kiteSchema = `{apiVersion: fleetgate.dev/v1alpha1, kind: APIResourceSchema, metadata: {name: v1.kites.example.test}, spec: {
  group: example.test, scope: Namespaced, names: {plural: kites, singular: kite, kind: Kite, listKind: KiteList}, versions: [
  {name: v1, served: true, storage: true, schema: {type: object}}, {name: v2, served: false, storage: false, schema: {type: object}}]}}`
)

var (
	kites  = schema.GroupVersionResource{Group: "example.test", Version: "v1", Resource: "kites"}
	routes = schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "httproutes"}
)

type definition struct {
	identity, selector string
	tornDown           atomic.Int32
}

func (d *definition) TearDown() { d.tornDown.Add(1) }

func TestAPIReconcilerFollowsTheHub(t *testing.T) {
	ctx, hub := t.Context(), fleet.Shared(t).Hub
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	hubCache, err := cache.New(hub.Config, cache.Options{Scheme: fleet.Scheme})
	must(err)
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() { _ = hubCache.Start(ctx) })

	var created []*definition
	failedOnce := false
	reconciler := workspace.NewAPIReconciler(hubCache, func(described *v1alpha1.APIResourceSchema, _, identity string, requirements labels.Requirements) (workspace.APIDefinition, error) {
		if described.Spec.Names.Plural == kites.Resource && !failedOnce {
			failedOnce = true
			return nil, errors.New("a passing fault")
		}
		created = append(created, &definition{identity: identity, selector: requirements.String()})
		return created[len(created)-1], nil
	})
	ended, end := context.WithCancel(ctx)
	end()
	if _, _, err := reconciler.GetAPIDefinitionSet(ended, "shop"); err == nil {
		t.Error("it answered before the hub was read")
	}
	running.Go(func() { _ = reconciler.Start(ctx) })
	await := func(holds func(set workspace.APIDefinitionSet, found bool) bool) (set workspace.APIDefinitionSet) {
		t.Helper()
		fleet.Eventually(t, func() (err error) {
			var found bool
			if set, found, err = reconciler.GetAPIDefinitionSet(ctx, "shop"); err == nil && !holds(set, found) {
				err = fmt.Errorf("the set has %d APIs, kites as %+v", len(set), set[kites])
			}
			return err
		})
		return set
	}
	awaitKites := func(selector string) workspace.APIDefinitionSet {
		t.Helper()
		return await(func(set workspace.APIDefinitionSet, _ bool) bool {
			return set[kites] != nil && set[kites].(*definition).selector == selector
		})
	}

	must(hub.Apply(ctx, tenant))
	must(hub.Apply(ctx, fmt.Sprintf(export, "red")))
	before := await(func(set workspace.APIDefinitionSet, _ bool) bool { return set[routes] != nil && set[kites] == nil })
	must(hub.Apply(ctx, kiteSchema))
	red := awaitKites("colour=red")
	if len(red) != len(before)+1 || red[routes] != before[routes] {
		t.Errorf("a schema with one served version took the set from %d to %d APIs, or replaced another API", len(before), len(red))
	}

	must(hub.Apply(ctx, fmt.Sprintf(export, "blue")))
	blue := awaitKites("colour=blue")[kites].(*definition)
	_, err = hub.Kubectl(ctx, "delete", "apiexport", "toys")
	must(err)
	await(func(set workspace.APIDefinitionSet, _ bool) bool {
		return set[kites] == nil && blue.tornDown.Load() == 1
	})
	must(hub.Apply(ctx, fmt.Sprintf(export, "blue")))
	if again := awaitKites("colour=blue")[kites].(*definition); blue.identity != red[kites].(*definition).identity || again.identity == blue.identity {
		t.Errorf("identities: %s, after an edit %s, made again %s", red[kites].(*definition).identity, blue.identity, again.identity)
	}

	_, err = hub.Kubectl(ctx, "delete", "tenant", "shop")
	must(err)
	await(func(_ workspace.APIDefinitionSet, found bool) bool { return !found })
	must(hub.Apply(ctx, tenant))
	awaitKites("colour=blue")
	reconciler.ShutDown()
	if i := slices.IndexFunc(created, func(d *definition) bool { return d.tornDown.Load() != 1 }); i >= 0 {
		t.Errorf("definition %d of %d was torn down %d times", i, len(created), created[i].tornDown.Load())
	}
}
