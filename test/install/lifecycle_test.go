package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// workload has a proxy that fleetgate runs, and a backend behind it.
const workload = `
{apiVersion: fleetgate.dev/v1alpha1, kind: Dataplane, metadata: {name: default}, spec: {image: %q, replicas: 1, service: {type: ClusterIP}}}
---
{apiVersion: fleetgate.dev/v1alpha1, kind: GatewayConfig, metadata: {name: managed}, spec: {clusterSelector: {}, dataplane: default, ingressClass: {gateway: infra/edge}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: infra}
spec: {gatewayClassName: managed, listeners: [{name: http, port: 80, protocol: HTTP}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: echo, namespace: infra}
spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: echo, port: 3000}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: echo, namespace: infra}, spec: {selector: {app: echo}, ports: [{port: 3000}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: echo, namespace: infra}
spec:
  selector: {matchLabels: {app: echo}}
  template:
    metadata: {labels: {app: echo}}
    spec:
      containers: [{name: echo, image: %q, env: [{name: POD_NAME, value: the-backend}]}]
`

// installation is a hub that runs the chart's pods.
type installation struct {
	*terminal
	node
	hub *fleet.Cluster
}

func TestTheDocumentedInstallUpgradeAndUninstall(t *testing.T) {
	hub := fleet.SharedCluster(t, "own-hub", fleet.Options{GatewayAPI: fleet.Standard})
	east := fleet.SharedCluster(t, "east", fleet.Options{GatewayAPI: fleet.NoGatewayAPI})
	s := installation{terminal: newTerminal(t, hub.Kubeconfig), node: startNode(t, hub, east), hub: hub}
	s.env = append(s.env, "REPOSITORY="+s.repository)
	kubeconfig, err := east.InternalKubeconfig()
	expect.Must(t, err)
	expect.Must(t, os.Symlink(kubeconfig, filepath.Join(s.dir, "east.kubeconfig")))

	quickStart := documented(t, "Quick start", 2)
	s.run(quickStart[0], "local/gateway/infra/web/80.yaml:", "shop.example.com")
	s.run(quickStart[1], "east joined", "local")
	s.run("kubectl get deployment fleetgate -n fleetgate-system", "2/2")

	expect.Must(t, hub.Apply(t.Context(), fmt.Sprintf(workload, s.dwaraImage, s.echoImage)))
	fleet.Eventually(t, s.request)
	s.checkMonitoredMetrics()

	stop := s.keepRequesting()
	s.run(strings.TrimSpace(documented(t, "Upgrade", 1)[0])+" --set log.format=text,monitoring.dashboard.enabled=true", "REVISION: 2")
	s.run("kubectl get configmap/fleetgate-dashboard membercluster/local -n fleetgate-system")

	const finalizers = `kubectl get dataplanes,gatewayconfigs,memberclusters -o jsonpath='{range .items[*]}{.metadata.name}{.metadata.finalizers} {end}'`
	s.run(finalizers, `default["fleetgate.dev/proxies"] managed["fleetgate.dev/proxies"]`)
	uninstall := documented(t, "Uninstall", 2)
	s.run(uninstall[0])
	fleet.Eventually(t, func() error {
		if pods := s.pods(v1alpha1.SystemNamespace, ""); len(pods) > 0 {
			return fmt.Errorf("pod %s is left", pods[0].Name)
		}
		return nil
	})
	if left := s.run(finalizers); left != "default managed east " {
		t.Fatalf("after the uninstall, the hub has %s", left)
	}
	s.run(uninstall[1], "dataplanes.fleetgate.dev")
	if left := s.run("kubectl get all,sa,cm,roles,rolebindings,clusterroles,clusterrolebindings -A -l app.kubernetes.io/instance=fleetgate -o name"); left != "" {
		t.Errorf("the release left:\n%s", left)
	}
	expect.Must(t, errors.Join(stop(), s.request()))
}

func (s installation) pods(namespace, selector string) []corev1.Pod {
	list, err := s.hub.Clientset.CoreV1().Pods(namespace).List(s.Context(), metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		s.Error(err)
		return nil
	}
	return list.Items
}

// request asks the backend through the proxy.
func (s installation) request() error {
	proxies := s.pods("infra", v1alpha1.ProxyLabel)
	if len(proxies) != 1 || proxies[0].DeletionTimestamp != nil {
		return fmt.Errorf("the proxy has %d pods, or its pod is going", len(proxies))
	}
	answer, err := s.get(s.Context(), &proxies[0], "http", 80, "/")
	if err == nil && !strings.Contains(answer, "the-backend") {
		err = fmt.Errorf("answered %s", answer)
	}
	return err
}

// keepRequesting makes requests until stop is called, which returns the first failure.
func (s installation) keepRequesting() (stop func() error) {
	ctx, cancel := context.WithCancel(s.Context())
	var requests sync.WaitGroup
	var failure error
	requests.Go(func() {
		for pace := time.Tick(200 * time.Millisecond); ctx.Err() == nil && failure == nil; <-pace {
			failure = s.request()
		}
	})
	stop = func() error {
		cancel()
		requests.Wait()
		return failure
	}
	s.Cleanup(func() { _ = stop() })
	return stop
}

var (
	selectorPattern = regexp.MustCompile(`(fleetgate_\w+)(?:\{(\w+)=)?`)
	groupingPattern = regexp.MustCompile(`by \(([\w, ]+)\) \((?:rate\()?(fleetgate_\w+)`)
)

// checkMonitoredMetrics requires each metric of the dashboard and the alerts, with the labels they use, in a scrape.
func (s installation) checkMonitoredMetrics() {
	queries := s.run("cat hack/chart/fleetgate/files/{alerts.yaml,dashboard.json}")
	var wanted [][2]string
	for _, match := range selectorPattern.FindAllStringSubmatch(queries, -1) {
		wanted = append(wanted, [2]string{match[1], match[2]})
	}
	for _, match := range groupingPattern.FindAllStringSubmatch(queries, -1) {
		for label := range strings.SplitSeq(match[1], ", ") {
			if label != "instance" { // Prometheus adds it.
				wanted = append(wanted, [2]string{match[2], label})
			}
		}
	}
	if len(wanted) < 30 {
		s.Fatalf("the queries name only %v", wanted)
	}
	fleet.Eventually(s.T, func() (err error) {
		var scrapes string
		for _, pod := range s.pods(v1alpha1.SystemNamespace, "app.kubernetes.io/name=fleetgate") {
			// A series of requests begins with the first one, and a 401 will do.
			_, _ = s.get(s.Context(), &pod, "https", 8443, "/services/tenants/none/clusters/local/api")
			scrape, scrapeErr := s.get(s.Context(), &pod, "http", 8080, "/metrics")
			scrapes, err = scrapes+scrape, errors.Join(err, scrapeErr)
		}
		for _, series := range wanted {
			if !regexp.MustCompile(`(?m)^` + series[0] + `\b.*` + series[1]).MatchString(scrapes) {
				err = errors.Join(err, fmt.Errorf("no scrape has %s{%s}", series[0], series[1]))
			}
		}
		return err
	})
}
