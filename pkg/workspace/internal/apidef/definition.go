// Package apidef turns one version of an APIResourceSchema into what the server needs to serve it.
package apidef

import (
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/workspace/internal/columns"
)

// Definition is one version of one resource in one workspace. It is immutable.
type Definition struct {
	Resource     schema.GroupVersionResource
	Kind         schema.GroupVersionKind
	IdentityHash string
	// Selector is what an object's labels must match to exist for the tenant.
	Selector labels.Selector
	Table    *columns.Table

	subresources *apiextensionsv1.CustomResourceSubresources
	fields       map[string][]string
}

// New returns the definition of a schema's version.
func New(described *v1alpha1.APIResourceSchema, version, identityHash string, requirements labels.Requirements) (*Definition, error) {
	spec := &described.Spec
	index := slices.IndexFunc(spec.Versions, func(v v1alpha1.APIResourceVersion) bool { return v.Name == version })
	if index < 0 {
		return nil, fmt.Errorf("APIResourceSchema %s has no version %s", described.Name, version)
	}
	served := &spec.Versions[index]
	resource := schema.GroupVersionResource{Group: spec.Group, Version: version, Resource: spec.Names.Plural}
	table, err := columns.For(resource.GroupResource(), served.AdditionalPrinterColumns)
	if err != nil {
		return nil, fmt.Errorf("APIResourceSchema %s: columns of %s: %w", described.Name, version, err)
	}
	return &Definition{
		Resource:     resource,
		Kind:         resource.GroupVersion().WithKind(spec.Names.Kind),
		IdentityHash: identityHash,
		Selector:     labels.NewSelector().Add(requirements...),
		Table:        table,
		subresources: served.Subresources,
		fields:       selectableFields(resource.GroupResource(), served.SelectableFields),
	}, nil
}

// HasSubresource reports whether this version has a subresource.
func (d *Definition) HasSubresource(name string) bool {
	has := d.subresources
	return has != nil && (name == "status" && has.Status != nil || name == "scale" && has.Scale != nil)
}

// TearDown has nothing to release: informers and watches follow the tenant's view, which has dropped the definition.
func (*Definition) TearDown() {}
