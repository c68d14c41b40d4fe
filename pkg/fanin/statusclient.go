package fanin

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/pkg/internal/base/kinds"
	"fleetgate.dev/fleetgate/pkg/internal/control/status"
	"fleetgate.dev/fleetgate/pkg/reconciler"
	"fleetgate.dev/fleetgate/pkg/registry"
)

// statusClient is a member as a status.Writer sees it.
type statusClient struct{ member *registry.Member }

func (s statusClient) Cached(kind *kinds.Kind, namespace, name string) kinds.Object {
	return s.member.Informer(kind.GroupKind()).Get(namespace, name)
}

func (s statusClient) UpdateStatus(ctx context.Context, object kinds.Object, fieldManager string) (string, error) {
	sent := object.DeepCopyObject().(client.Object)
	// The cache holds only some of the entries. With none, the API server keeps its own.
	sent.SetManagedFields(nil)
	err := s.member.GetClient().Status().Update(ctx, sent, client.FieldOwner(fieldManager))
	return sent.GetResourceVersion(), err
}

func (s statusClient) Announce(ctx context.Context, object kinds.Object, notice reconciler.Notice) error {
	event := status.Event(object, s.member.Version(kinds.Of(object).GroupKind()), notice, metav1.Now())
	err := s.member.GetAPIReader().Get(ctx, client.ObjectKeyFromObject(event), &corev1.Event{})
	if apierrors.IsNotFound(err) {
		err = s.member.GetClient().Create(ctx, event)
	}
	if err == nil || apierrors.IsAlreadyExists(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return fmt.Errorf("record an Event: %w", err)
}
