package e2e

import (
	"testing"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

func TestATenantCanWriteExactlyWhenCanISaysSo(t *testing.T) {
	p, o := newPlatform(t, "east"), newOperator(t)
	p.apply(p.Member("east"), p.namespace("shop", ""))
	p.apply(p.Hub, p.object("APIExport", "secrets", `{resources: [{resource: secrets, verbs: ["*"]}]}`),
		p.object("APIExport", "quotas", `{resources: [{resource: resourcequotas, verbs: ["*"]}]}`),
		p.object("Tenant", "shop", "{clusterSelector: {}, namespaces: {names: [shop]}, exports: [routing, secrets]}"))
	p.serve("--workspace-bind-address", fleet.FreeAddress())
	p.awaitStatus("Tenant shop", func(status platformStatus, _ int64) bool { return status.URL != "" })
	o.run(p.Hub, "fleetgate kubeconfig shop > shop.kubeconfig")
	const kubectl = "kubectl --kubeconfig shop.kubeconfig --context east "
	const deleteAll = kubectl + "delete --raw /api/v1/namespaces/shop/secrets"

	t.Log("every verb on Secrets needs no more rights than join gives")
	p.awaitReady("Tenant shop", "Ready", "1 of 1")
	o.await(p.Hub, kubectl+"auth can-i deletecollection secrets", "yes")
	o.run(p.Hub, kubectl+"create secret generic first; "+deleteAll)
	if left := p.kubectl(p.Member("east"), "get", "secrets", "--namespace=shop", "--output=name"); left != "" {
		t.Errorf("deleting the collection left %s", left)
	}

	t.Log("fleetgate cannot grant quotas")
	p.patchSpec("Tenant shop", `{"exports":["routing","secrets","quotas"]}`)
	p.awaitState("Tenant shop", "east", v1alpha1.StateError, "resourcequotas")
	o.await(p.Hub, kubectl+"auth can-i create resourcequotas", "no - cluster east has not granted it")

	t.Log("a suspended member is read-only")
	o.run(p.Hub, kubectl+"create secret generic kept")
	p.patchSpec("MemberCluster east", `{"suspend":true}`)
	o.await(p.Hub, kubectl+"auth can-i create secrets", "no - cluster east is suspended")
	for _, write := range []string{kubectl + "create secret generic second", kubectl + "label secret kept a=b", kubectl + "delete secret kept", deleteAll} {
		output, err := o.try(p.Hub, write)
		if err == nil || holdsAll(output, "cluster east is suspended") != nil {
			t.Errorf("%s printed %q", write, output)
		}
	}
	o.await(p.Hub, kubectl+"get secrets", "kept")
	p.patchSpec("MemberCluster east", `{"suspend":false}`)
	o.await(p.Hub, kubectl+"create secret generic second", "created")
}
