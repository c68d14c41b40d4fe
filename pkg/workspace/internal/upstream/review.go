package upstream

import (
	"context"
	"net/http"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"fleetgate.dev/fleetgate/pkg/registry"
)

// Allows asks a member whether a user may make a request.
func Allows(ctx context.Context, member *registry.Member, user string, request authorizationv1.ResourceAttributes) (bool, error) {
	body, err := runtime.DefaultUnstructuredConverter.ToUnstructured(
		&authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &request}})
	if err != nil {
		return false, err
	}
	reviews := New(member, user, authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews"), "")
	reply, err := reviews.Do(ctx, Call{Method: http.MethodPost, Body: body})
	if err != nil {
		return false, err
	}
	allowed, _, err := unstructured.NestedBool(reply.Object.Object, "status", "allowed")
	return allowed, err
}
