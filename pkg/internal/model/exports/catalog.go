package exports

import "fleetgate.dev/fleetgate/apis/v1alpha1"

// NewCatalog indexes lists of the hub's objects. It keeps pointers into them.
func NewCatalog(exports []v1alpha1.APIExport, schemas []v1alpha1.APIResourceSchema) Catalog {
	catalog := Catalog{Exports: map[string]*v1alpha1.APIExport{}, Schemas: map[string]*v1alpha1.APIResourceSchema{}}
	for i := range exports {
		catalog.Exports[exports[i].Name] = &exports[i]
	}
	for i := range schemas {
		catalog.Schemas[schemas[i].Name] = &schemas[i]
	}
	return catalog
}
