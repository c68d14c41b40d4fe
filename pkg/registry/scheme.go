package registry

import (
	"reflect"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
)

// schemes makes the schemes of members. Each binds the routing kinds' one Go type to the version that the member
// serves, so that clients work with older CRDs. Members with the same versions share a scheme.
type schemes struct {
	extra *runtime.Scheme

	mu         sync.Mutex
	byVersions map[string]*codecs
}

type codecs struct {
	scheme *runtime.Scheme
	typed  runtime.NegotiatedSerializer
}

func (s *schemes) forKinds(served servedKinds) *codecs {
	var versions []string
	for _, kind := range kinds.All() {
		versions = append(versions, served.groupVersion(kind).Version)
	}
	key := strings.Join(versions, ",")

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byVersions[key] == nil {
		scheme := s.build(served)
		s.byVersions[key] = &codecs{scheme, serializer.NewCodecFactory(scheme).WithoutConversion()}
	}
	return s.byVersions[key]
}

func (s *schemes) build(served servedKinds) *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	add := func(name schema.GroupVersionKind, object runtime.Object) {
		if !scheme.IsVersionRegistered(name.GroupVersion()) {
			metav1.AddToGroupVersion(scheme, name.GroupVersion())
		}
		if !scheme.Recognizes(name) {
			scheme.AddKnownTypeWithName(name, object)
		}
	}
	for _, kind := range kinds.All() {
		add(served.groupVersion(kind).WithKind(kind.Name), kind.New())
		add(served.groupVersion(kind).WithKind(kind.Name+"List"), kind.NewList())
	}
	if s.extra != nil {
		for name, goType := range s.extra.AllKnownTypes() {
			object := reflect.New(goType).Interface().(runtime.Object)
			if name.Version != runtime.APIVersionInternal && kinds.Of(object) == nil {
				add(name, object)
			}
		}
	}
	return scheme
}

// groupVersion returns the version in which a kind is served or, if it is not, the one that would be best.
func (s servedKinds) groupVersion(kind *kinds.Kind) schema.GroupVersion {
	if served, ok := s[kind]; ok {
		return schema.GroupVersion{Group: kind.Group, Version: served.version}
	}
	return schema.GroupVersion{Group: kind.Group, Version: kind.Versions[0]}
}
