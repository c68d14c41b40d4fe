package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/kubelet"
	"fleetgate.dev/fleetgate/test/internal/shell"
)

// copyChart copies the chart into the shell's folder, with another schema for a Dataplane's spec.
func copyChart(t *testing.T, s *shell.Shell, name string, edit func(spec *apiextensionsv1.JSONSchemaProps)) {
	expect.Must(t, os.CopyFS(filepath.Join(s.Dir, name), os.DirFS(fleet.Chart())))
	path := filepath.Join(s.Dir, name, "crds", "fleetgate.dev_dataplanes.yaml")
	content, err := os.ReadFile(path)
	expect.Must(t, err)
	var crd apiextensionsv1.CustomResourceDefinition
	expect.Must(t, yaml.Unmarshal(content, &crd))
	fields := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties
	spec := fields["spec"]
	edit(&spec)
	fields["spec"] = spec
	content, err = yaml.Marshal(crd)
	expect.Must(t, err)
	expect.Must(t, os.WriteFile(path, content, 0o644))
}

func TestHelmUpgradeAloneUpdatesTheCRDsAndReplacesThePods(t *testing.T) {
	hub := fleet.SharedCluster(t, "own-hub", fleet.Options{GatewayAPI: fleet.Standard})
	kubelet.Run(t, hub)
	s := shell.New(t, hub.Kubeconfig).With("CHECKOUT=" + fleet.Root())
	s.Run(`mkdir old && git -C "$CHECKOUT" archive ` + fleet.ReleasedCommit + ":hack/chart/fleetgate | tar -x -C old")
	s.Run("rm old/crds/fleetgate.dev_tenants.yaml") // It stands for a kind that a release adds.
	s.Run("helm install fleetgate ./old -n fleetgate-system --create-namespace --set replicas=0,image.repository=" + kubelet.AgentImage)
	const create = `kubectl create --dry-run=server -o yaml -f - <<<'
  {"apiVersion": "fleetgate.dev/v1alpha1", "kind": "Dataplane", "metadata": {"name": "a"}, "spec": {"minReadySeconds": 2}}'`
	if _, err := s.Try(create); err == nil {
		t.Fatal("the old CRD takes the new Dataplane")
	}

	const upgrade = "helm upgrade fleetgate hack/chart/fleetgate -n fleetgate-system --reset-then-reuse-values --wait --timeout 2m --set replicas=1"
	s.Run(upgrade)
	s.Run(create, "minReadySeconds: 2")
	s.Run("kubectl get tenants")
	const canI = "kubectl auth can-i --as system:serviceaccount:fleetgate-system:fleetgate "
	for _, request := range []string{"patch crd/httproutes.gateway.networking.k8s.io", "create crd", "delete crd/tenants.fleetgate.dev"} {
		s.Run(canI+request+" || true", "no")
	}

	t.Log("with the same values, the pods are still replaced; and they leave a later release's CRD alone")
	copyChart(t, s, "later", func(spec *apiextensionsv1.JSONSchemaProps) {
		spec.Properties["future"] = apiextensionsv1.JSONSchemaProps{Type: "string"}
	})
	s.Run("kubectl apply --server-side --force-conflicts -f later/crds/fleetgate.dev_dataplanes.yaml")
	s.Run(upgrade)
	s.Run(`kubectl get deployment fleetgate -n fleetgate-system -o jsonpath='{.metadata.annotations.deployment\.kubernetes\.io/revision}'`, "3")
	s.Run("kubectl get crd dataplanes.fleetgate.dev -o yaml", "future:")
	s.Run("fleetgate apply-crds", "dataplanes.fleetgate.dev left as it is", "v1alpha1.spec.future", "tenants.fleetgate.dev unchanged")

	s.Run("helm uninstall fleetgate -n fleetgate-system --wait && kubectl delete -f hack/chart/fleetgate/crds")
}

func TestOnlyATagThatMovesIsPulledAgainAtAnUpgrade(t *testing.T) {
	s := shell.New(t, os.DevNull)
	for values, want := range map[string]struct {
		policy string
		rolls  bool
	}{
		"replicas=1":                       {"IfNotPresent", true},
		"image.repository=example.com/hub": {"Always", true},
		"image.repository=example.com/hub,image.pullPolicy=Never":                         {"Never", true},
		"image.repository=example.com/hub,image.tag=v1.2.3":                               {"IfNotPresent", false},
		"image.repository=example.com/hub,image.digest=sha256:" + strings.Repeat("0", 64): {"IfNotPresent", false},
	} {
		manifests := s.Run(template + "--set " + values)
		if strings.Count(manifests, "imagePullPolicy: "+want.policy) != 2 || strings.Contains(manifests, "release-revision") != want.rolls {
			t.Errorf("%s: want %+v in:\n%s", values, want, manifests)
		}
	}
	if manifests := s.Run(template + "--set crds.apply=false"); strings.Contains(manifests, "apply-crds") || strings.Contains(manifests, "customresourcedefinitions") {
		t.Errorf("with crds.apply=false, the chart still applies CRDs:\n%s", manifests)
	}
}

func TestThePodsCanTakeTheUserOfOpenShiftAndBringACredentialPlugin(t *testing.T) {
	s := shell.New(t, fleet.SharedCluster(t, "east", fleet.Options{GatewayAPI: fleet.NoGatewayAPI}).Kubeconfig)
	expect.Must(t, os.WriteFile(filepath.Join(s.Dir, "values.yaml"), []byte(`
podSecurityContext: {runAsUser: null, runAsGroup: null}
initContainers:
- {name: plugin, image: example.com/plugin, command: [cp, /plugin, /plugins/], volumeMounts: [{name: plugins, mountPath: /plugins}]}
volumes: [{name: plugins, emptyDir: {}}]
volumeMounts: [{name: plugins, mountPath: /plugins, readOnly: true}]
extraArgs: [--allow-exec=/plugins/plugin]
`), 0o644))
	s.Run("kubectl create namespace fleetgate-system")
	stored := s.Run(template+"-f values.yaml -s templates/deployment.yaml | kubectl create --dry-run=server -o yaml -f -",
		"image: example.com/plugin", "name: apply-crds", "--allow-exec=/plugins/plugin", "runAsNonRoot: true")
	if strings.Contains(stored, "runAsUser") || strings.Contains(stored, "runAsGroup") {
		t.Errorf("the pods still name a user:\n%s", stored)
	}
}
