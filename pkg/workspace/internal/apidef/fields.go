package apidef

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

// builtInFields lists what a kube-apiserver lets field selectors name, beside name and namespace. "=" gives the path
// of a field that is named otherwise.
var builtInFields = map[string][]string{
	"namespaces":           {"status.phase"},
	"secrets":              {"type"},
	"services":             {"spec.type", "spec.clusterIP"},
	"events":               append(referenceFields("involvedObject"), "reason", "type", "reportingComponent", "source=source.component"),
	"events.events.k8s.io": append(referenceFields("regarding"), "reason", "type", "reportingController"),
	"certificatesigningrequests.certificates.k8s.io": {"spec.signerName"},
}

func referenceFields(reference string) (names []string) {
	for _, field := range []string{"apiVersion", "kind", "namespace", "name", "uid", "resourceVersion", "fieldPath"} {
		names = append(names, reference+"."+field)
	}
	return names
}

func selectableFields(resource schema.GroupResource, declared []apiextensionsv1.SelectableField) map[string][]string {
	names := append([]string{"metadata.name", "metadata.namespace"}, builtInFields[resource.String()]...)
	for _, field := range declared {
		names = append(names, strings.TrimPrefix(field.JSONPath, "."))
	}
	paths := map[string][]string{}
	for _, name := range names {
		name, path, renamed := strings.Cut(name, "=")
		if !renamed {
			path = name
		}
		paths[name] = strings.Split(path, ".")
	}
	return paths
}

// CheckFields returns an error if a selector names a field that cannot be selected.
func (d *Definition) CheckFields(selector fields.Selector) error {
	for _, requirement := range selector.Requirements() {
		if d.fields[requirement.Field] == nil {
			return fmt.Errorf("field label not supported: %s; %s have %s",
				requirement.Field, d.Resource.Resource, strings.Join(slices.Sorted(maps.Keys(d.fields)), ", "))
		}
	}
	return nil
}

// Fields returns an object's selectable fields.
func (d *Definition) Fields(object kinds.Object) fields.Fields { return objectFields{d.fields, object} }

type objectFields struct {
	paths  map[string][]string
	object kinds.Object
}

func (o objectFields) Has(field string) bool { return o.paths[field] != nil }

func (o objectFields) Get(field string) string {
	switch field {
	case "metadata.name":
		return o.object.GetName()
	case "metadata.namespace":
		return o.object.GetNamespace()
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o.object)
	if err != nil {
		return ""
	}
	if value, _, _ := unstructured.NestedFieldNoCopy(content, o.paths[field]...); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}
