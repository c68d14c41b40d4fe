// Package v1alpha1 holds the kinds of the fleetgate.dev API. All of them are cluster-scoped and live on the hub, so a
// member needs no CRD of fleetgate's.
//
// +kubebuilder:object:generate=true
// +groupName=fleetgate.dev
package v1alpha1

//go:generate sh -c "$(../../hack/tool.sh controller-gen) object crd paths=. output:crd:dir=../crds"
//go:generate sh -c "cp ../crds/*.yaml ../../hack/chart/fleetgate/crds/"
