package manifest

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// customSchema is one version of a CRD, ready to use from any goroutine.
type customSchema struct {
	structure *schema.Structural
	values    validation.SchemaValidator
	rules     *cel.Validator
}

func compile(crd *apiextensionsv1.CustomResourceDefinition, version string) (*customSchema, error) {
	// A version that the CRD has since dropped had the shape of its first.
	index := max(0, slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Name == version
	}))
	var properties apiextensions.JSONSchemaProps
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(crd.Spec.Versions[index].Schema.OpenAPIV3Schema, &properties, nil)
	if err != nil {
		return nil, err
	}
	// Status is not validated on creation, and its default would say that no controller has seen the object.
	delete(properties.Properties, "status")

	structure, err := schema.NewStructural(&properties)
	if err != nil {
		return nil, err
	}
	values, _, err := validation.NewSchemaValidator(&properties)
	if err != nil {
		return nil, err
	}
	return &customSchema{structure, values, cel.NewValidator(structure, true, celconfig.PerCallLimit)}, nil
}

// admit puts the defaults into an object, and validates all of it but its metadata and status.
func (s *customSchema) admit(object map[string]any) field.ErrorList {
	if status, found := object["status"]; found {
		delete(object, "status")
		defer func() { object["status"] = status }()
	}
	var faults field.ErrorList
	for _, path := range pruning.PruneWithOptions(object, s.structure, true, schema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		faults = append(faults, unknownField(path))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structure)
	defaulting.Default(object, s.structure)

	faults = append(faults, validation.ValidateCustomResource(nil, object, s.values)...)
	faults = append(faults, listtype.ValidateListSetsAndMaps(nil, s.structure, object)...)
	if len(faults) > 0 {
		return faults // The rules take the types and sizes for granted.
	}
	faults, _ = s.rules.Validate(context.Background(), nil, s.structure, object, nil, celconfig.RuntimeCELCostBudget)
	return faults
}
