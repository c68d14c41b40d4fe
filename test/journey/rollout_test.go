//go:build kind

package journey

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Selectors of pods.
const (
	backends = "app=cart"
	proxies  = "fleetgate.dev/proxy"
	servers  = "app.kubernetes.io/name=fleetgate"
)

// pods returns the names of a cluster's pods that match a selector, in any namespace.
func (p *platform) pods(c cluster, selector string) (names []string, err error) {
	list, err := c.Clientset.CoreV1().Pods("").List(p.Context(), metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, err
	}
	for _, pod := range list.Items {
		names = append(names, pod.Name)
	}
	return names, nil
}

// replacePods makes a change, and waits until the selected pods of some clusters have all gone and others have come.
func (p *platform) replacePods(selector string, clusters []cluster, change func()) {
	p.Helper()
	var before []string
	for _, c := range clusters {
		pods, err := p.pods(c, selector)
		if err != nil || len(pods) == 0 {
			p.Fatalf("%s has no pods with %s: %v", c.Name, selector, err)
		}
		before = append(before, pods...)
	}
	change()
	for _, c := range clusters {
		fleet.Eventually(p.T, func() error {
			pods, err := p.pods(c, selector)
			if err != nil {
				return err
			}
			old := slices.ContainsFunc(pods, func(name string) bool { return slices.Contains(before, name) })
			return expect.That(len(pods) > 0 && !old, "%s has the pods %v, and had %v", c.Name, pods, before)
		})
	}
}

func (p *platform) rollBackends() {
	p.Helper()
	p.replacePods(backends, p.members, func() { p.inMembers("kubectl rollout restart deployment/cart --namespace shop") })
}
