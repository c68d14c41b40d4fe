package v1alpha1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// APIResourceSchema is an immutable snapshot of a CRD, for APIExports to name. "fleetgate snapshot" prints one.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,categories=fleetgate
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Group,type=string,JSONPath=`.spec.group`
// +kubebuilder:printcolumn:name=Kind,type=string,JSONPath=`.spec.names.kind`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type APIResourceSchema struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="an APIResourceSchema is immutable; make one with another name"
	// +required
	Spec APIResourceSchemaSpec `json:"spec"`
	// +optional
	Status APIResourceSchemaStatus `json:"status,omitzero"`
}

// APIResourceSchemaSpec holds the parts of a CRD that describe its API.
type APIResourceSchemaSpec struct {
	// Group is the resource's API group.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +required
	Group string `json:"group"`

	// Names are the resource's and the kind's names.
	// +required
	Names apiextensionsv1.CustomResourceDefinitionNames `json:"names"`

	// Scope is Namespaced or Cluster.
	// +kubebuilder:validation:Enum=Namespaced;Cluster
	// +required
	Scope apiextensionsv1.ResourceScope `json:"scope"`

	// Versions are the resource's versions.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +required
	Versions []APIResourceVersion `json:"versions"`
}

// APIResourceVersion is one version of a resource.
type APIResourceVersion struct {
	// Name is the version's name, such as v1.
	// +kubebuilder:validation:Pattern=`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`
	// +required
	Name string `json:"name"`

	// Served says whether workspaces serve this version.
	// +required
	Served bool `json:"served"`

	// Storage marks the one version that members store.
	// +required
	Storage bool `json:"storage"`

	// Schema is what the CRD has in schema.openAPIV3Schema.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +structType=atomic
	// +required
	Schema runtime.RawExtension `json:"schema"`

	// Subresources are the version's status and scale subresources.
	// +optional
	Subresources *apiextensionsv1.CustomResourceSubresources `json:"subresources,omitempty"`

	// AdditionalPrinterColumns are the columns of the resource's table.
	// +listType=atomic
	// +optional
	AdditionalPrinterColumns []apiextensionsv1.CustomResourceColumnDefinition `json:"additionalPrinterColumns,omitempty"`

	// SelectableFields are what field selectors may name.
	// +listType=atomic
	// +optional
	SelectableFields []apiextensionsv1.SelectableField `json:"selectableFields,omitempty"`
}

// APIResourceSchemaStatus says whether a schema is valid.
type APIResourceSchemaStatus struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, which is true if an API server would accept the schema as a CRD.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// APIResourceSchemaList is a list of APIResourceSchemas.
//
// +kubebuilder:object:root=true
type APIResourceSchemaList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []APIResourceSchema `json:"items"`
}
