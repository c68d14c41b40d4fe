package kubelet

import (
	"context"
	"errors"
	"net"
	"net/http/httptest"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// register makes the Node. The API server asks for logs at its host name, which it prefers to the other addresses.
func (k *Kubelet) register(ctx context.Context) error {
	server := httptest.NewTLSServer(k.journal.handler())
	k.cleanups = append(k.cleanups, server.Close)
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: NodeName, Labels: map[string]string{corev1.LabelHostname: NodeName}},
		Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			Addresses: []corev1.NodeAddress{
				{Type: corev1.NodeHostName, Address: "localhost"},
				{Type: corev1.NodeInternalIP, Address: nodeIP.String()},
				{Type: corev1.NodeExternalIP, Address: NodeExternalIP},
			},
		},
	}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(server.Listener.Addr().(*net.TCPAddr).Port)
	_, err := k.client.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{})
	return err
}

// podSet schedules every pod to the node, and keeps a worker for each.
type podSet struct {
	*Kubelet
	lister  corelisters.PodLister
	workers map[types.UID]*pod
	lastIP  netip.Addr
}

func newPodSet(k *Kubelet, lister corelisters.PodLister) *podSet {
	return &podSet{Kubelet: k, lister: lister, workers: map[types.UID]*pod{}, lastIP: nodeIP}
}

func (s *podSet) sync() error {
	objects, err := s.lister.List(labels.Everything())
	current := map[types.UID]*pod{}
	for _, object := range objects {
		if object.Spec.NodeName == "" && object.DeletionTimestamp == nil {
			err = errors.Join(err, s.schedule(object))
		}
		if object.Spec.NodeName != NodeName {
			continue
		}
		if current[object.UID] = s.workers[object.UID]; current[object.UID] == nil {
			s.lastIP = s.lastIP.Next()
			current[object.UID] = s.startPod(object, s.lastIP)
		}
		if object.DeletionGracePeriodSeconds != nil {
			current[object.UID].terminate(seconds(*object.DeletionGracePeriodSeconds))
		}
	}
	for uid, worker := range s.workers {
		if current[uid] == nil {
			worker.kill()
		}
	}
	s.workers = current
	return err
}

func (s *podSet) schedule(object *corev1.Pod) error {
	binding := &corev1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: object.Name, UID: object.UID},
		Target:     corev1.ObjectReference{Kind: "Node", Name: NodeName},
	}
	err := s.client.CoreV1().Pods(object.Namespace).Bind(s.ctx, binding, metav1.CreateOptions{})
	if apierrors.IsConflict(err) {
		return nil // The lister is behind.
	}
	return client.IgnoreNotFound(err)
}
