package cli

import (
	"strings"
	"testing"
)

func TestSnapshot(t *testing.T) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {
  group: example.com, names: {plural: widgets, kind: Widget}, scope: Namespaced, versions: [
  {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}},
  {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}},
   additionalPrinterColumns: [{name: Size, type: string, jsonPath: .spec.size}]}]}}`
	edited := func(from, to string) string { return strings.Replace(crd, from, to, 1) }
	for name, test := range map[string]struct{ input, flag, stdout, stderr, fault string }{
		"named by storage version": {input: crd, stdout: "name: v2.widgets.example.com"},
		"keeps columns":            {input: crd, stdout: "jsonPath: .spec.size"},
		"prefix":                   {input: crd, flag: "--prefix=next", stdout: "name: next.widgets.example.com"},
		"list":                     {input: "{apiVersion: v1, kind: List, items: [" + crd + "]}", stdout: "kind: APIResourceSchema"},
		"other kinds are named": {input: "# a comment\n---\n{kind: Service, metadata: {name: hook}}\n---\n" + crd,
			stdout: "kind: APIResourceSchema", stderr: `skipped "hook" of kind "Service"`},
		"empty":          {fault: "no CustomResourceDefinition found"},
		"bad prefix":     {input: crd, flag: "--prefix=Next!", fault: `--prefix "Next!"`},
		"missing file":   {input: crd, flag: "-f=absent.yaml", fault: "absent.yaml: no such file"},
		"old version":    {input: edited("k8s.io/v1", "k8s.io/v1beta1"), fault: "use apiextensions.k8s.io/v1"},
		"unknown field":  {input: edited("scope:", "skope:"), fault: `unknown field "skope"`},
		"no schema":      {input: edited(", schema: {openAPIV3Schema: {type: object}}", ""), fault: "version v1 has no schema"},
		"not structural": {input: crd + "\n---\n" + edited("{type: object}", "{}"), fault: `CustomResourceDefinition "widgets.example.com": spec.versions[0]`},
	} {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			command := newRootCommand()
			command.SetArgs(strings.Fields("snapshot -f - " + test.flag))
			command.SetIn(strings.NewReader(test.input))
			command.SetOut(&stdout)
			command.SetErr(&stderr)
			err := command.Execute()
			if (err != nil) != (test.fault != "") || err != nil && (!strings.Contains(err.Error(), test.fault) || stdout.Len() > 0) {
				t.Errorf("got the error %v and %d bytes of output, want %q", err, stdout.Len(), test.fault)
			}
			if !strings.Contains(stdout.String(), test.stdout) || !strings.Contains(stderr.String(), test.stderr) {
				t.Errorf("printed:\n%s%s", &stdout, &stderr)
			}
		})
	}
}
