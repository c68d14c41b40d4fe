package kubelet

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ignoreGone drops the errors of a request, with a UID precondition, for a Pod that no longer exists.
func ignoreGone(err error) error {
	if apierrors.IsConflict(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

func (p *pod) writeStatus() error {
	pods := p.node.client.CoreV1().Pods(p.object.Namespace)
	stored, err := pods.Get(p.alive, p.object.Name, metav1.GetOptions{})
	if err != nil || stored.UID != p.object.UID {
		return client.IgnoreNotFound(err)
	}
	p.describe(&stored.Status)
	_, err = pods.UpdateStatus(p.alive, stored, metav1.UpdateOptions{})
	return client.IgnoreNotFound(err)
}

func (p *pod) describe(status *corev1.PodStatus) {
	p.mu.Lock()
	defer p.mu.Unlock()
	status.PodIP, status.PodIPs = p.ip.String(), []corev1.PodIP{{IP: p.ip.String()}}
	status.HostIP, status.HostIPs = nodeIP.String(), []corev1.HostIP{{IP: nodeIP.String()}}
	status.StartTime = &p.object.CreationTimestamp
	status.InitContainerStatuses, status.ContainerStatuses = statusesOf(p.init), statusesOf(p.main)

	initialized := !slices.ContainsFunc(p.init, func(c *container) bool { return !isClosed(c.passed) })
	ready := !slices.ContainsFunc(slices.Concat(p.init, p.main), func(c *container) bool { return !c.status.Ready })
	if slices.ContainsFunc(p.main, func(c *container) bool { return c.status.State.Running != nil }) {
		status.Phase = corev1.PodRunning
	}
	setCondition(status, corev1.PodInitialized, initialized)
	setCondition(status, corev1.ContainersReady, ready)
	setCondition(status, corev1.PodReady, ready)
}

func statusesOf(containers []*container) (statuses []corev1.ContainerStatus) {
	for _, c := range containers {
		statuses = append(statuses, c.status)
	}
	return statuses
}

func setCondition(status *corev1.PodStatus, kind corev1.PodConditionType, holds bool) {
	next := corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}
	if holds {
		next.Status = corev1.ConditionTrue
	}
	if i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind }); i < 0 {
		status.Conditions = append(status.Conditions, next)
	} else if status.Conditions[i].Status != next.Status {
		status.Conditions[i] = next
	}
}

func isClosed(channel chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
