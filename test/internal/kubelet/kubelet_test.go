//go:build linux

package kubelet_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/kubelet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

func TestMain(m *testing.M) {
	if err := netns.Elevate(); err != nil {
		log.Fatal(err)
	}
	fleet.Main(m)
}

// A load balancer leads to a sidecar, which reads its config from a volume and finds the echo server by DNS.
const workloads = `
apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: echo}
  spec:
    selector: {matchLabels: {app: echo}}
    template:
      metadata: {labels: {app: echo}}
      spec:
        containers:
        - name: echo
          image: registry.k8s.io/gateway-api/echo-basic:v1
          env:
          - {name: OWN, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: POD_NAME, value: "pod $(OWN)"}
          ports: [{name: http, containerPort: 3000}]
          readinessProbe: {httpGet: {path: /health, port: http}}
- {apiVersion: v1, kind: Service, metadata: {name: echo}, spec: {selector: {app: echo}, ports: [{port: 80, targetPort: http}]}}
- {apiVersion: v1, kind: Service, metadata: {name: proxy}, spec: {type: LoadBalancer, selector: {app: proxy}, ports: [{port: 80}]}}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: proxy}
  data:
    dwara.yaml: |
      listeners: [{name: http, address: 0.0.0.0, port: 80}]
      routes: [{name: all, service: echo, match: {path: {type: regex, value: /}}, action: {type: proxy}}]
      services: [{name: echo, upstream: echo}]
      upstreams: [{name: echo, endpoints: [{address: echo.default.svc.cluster.local, port: 80}]}]
- apiVersion: v1
  kind: Pod
  metadata: {name: proxy, labels: {app: proxy}}
  spec:
    securityContext: {runAsUser: 1000, sysctls: [{name: net.ipv4.ip_unprivileged_port_start, value: "0"}]}
    volumes: [{name: config, configMap: {name: proxy}}]
    initContainers:
    - {name: once, image: fleetgate.test/fleetgate, args: [--help]}
    - name: sidecar
      image: fleetgate.test/standin
      restartPolicy: Always
      securityContext: {readOnlyRootFilesystem: true}
      volumeMounts: [{name: config, mountPath: /etc/dwara}]
      startupProbe: {tcpSocket: {port: 80}}
    containers: [{name: main, image: registry.k8s.io/gateway-api/echo-basic}]
- apiVersion: v1
  kind: Pod
  metadata: {name: faulty}
  spec:
    containers:
    - {name: crashing, image: fleetgate.test/standin}
    - {name: unknown, image: fleetgate.test/missing}
    - {name: root, image: fleetgate.test/standin, securityContext: {runAsNonRoot: true}}
    - {name: unready, image: registry.k8s.io/gateway-api/echo-basic, readinessProbe: {httpGet: {path: /status/503, port: 3000}}}
`

type node struct {
	*kubelet.Kubelet
	cluster *fleet.Cluster
}

// ask returns the name of the echo pod that answers through the load balancer.
func (n node) ask(t *testing.T) (string, error) {
	service, err := n.cluster.Clientset.CoreV1().Services("default").Get(t.Context(), "proxy", metav1.GetOptions{})
	if err != nil || len(service.Status.LoadBalancer.Ingress) == 0 {
		return "", fmt.Errorf("no address: %w", err)
	}
	client := http.Client{Transport: &http.Transport{DialContext: n.DialContext, DisableKeepAlives: true}}
	response, err := client.Get("http://" + service.Status.LoadBalancer.Ingress[0].IP + "/hello")
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var echo struct{ Pod string }
	err = json.NewDecoder(response.Body).Decode(&echo)
	if name, found := strings.CutPrefix(echo.Pod, "pod "); found {
		return name, err
	}
	return "", fmt.Errorf("%s from %q", response.Status, echo.Pod)
}

func (n node) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	output, err := n.cluster.Kubectl(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestNode(t *testing.T) {
	cluster := fleet.SharedCluster(t, "member", fleet.Options{GatewayAPI: fleet.NoGatewayAPI, Local: true})
	n := node{kubelet.Run(t, cluster), cluster}
	if err := cluster.Apply(t.Context(), workloads); err != nil {
		t.Fatal(err)
	}
	var first string
	fleet.Eventually(t, func() (err error) {
		first, err = n.ask(t)
		return err
	})

	t.Run("ServesLogs", func(t *testing.T) {
		if logs := n.kubectl(t, "logs", first); !strings.Contains(logs, "request made to /hello") {
			t.Errorf("logs: %s", logs)
		}
	})
	t.Run("FollowsADeploymentToItsNextPod", func(t *testing.T) {
		n.kubectl(t, "delete", "pod", first, "--timeout=2m")
		fleet.Eventually(t, func() error {
			if next, err := n.ask(t); err != nil || next == first {
				return fmt.Errorf("answer from %q: %w", next, err)
			}
			return nil
		})
	})
	t.Run("ReportsFaultyContainers", func(t *testing.T) {
		fleet.Eventually(t, func() error {
			pod, err := cluster.Clientset.CoreV1().Pods("default").Get(t.Context(), "faulty", metav1.GetOptions{})
			if err != nil {
				return err
			}
			return checkFaulty(pod.Status.ContainerStatuses)
		})
	})
}

func checkFaulty(statuses []corev1.ContainerStatus) error {
	if len(statuses) == 4 && statuses[0].RestartCount > 1 &&
		strings.Contains(statuses[1].State.String(), "has no image") &&
		strings.Contains(statuses[2].State.String(), "would run as root") &&
		statuses[3].State.Running != nil && !statuses[3].Ready {
		return nil
	}
	return fmt.Errorf("statuses: %v", statuses)
}
