package install

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"fleetgate.dev/fleetgate/test/internal/agentpod"
	"fleetgate.dev/fleetgate/test/internal/expect"
	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/kubelet"
)

// node is what runs a cluster's pods: kind's own, or the test kubelet.
type node struct {
	repository, dwaraImage, echoImage string
	// get asks a pod for a path. Like the API server's proxy, it checks no certificate.
	get func(ctx context.Context, pod *corev1.Pod, scheme string, port int, path string) (string, error)
}

func startNode(t *testing.T, cluster, member *fleet.Cluster) node {
	if fleet.OnKind() {
		return kindNode(t, cluster)
	}
	k := kubelet.Run(t, cluster, strings.TrimPrefix(member.Config.Host, "https://"))
	transport := &http.Transport{DialContext: k.DialContext, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	get := func(ctx context.Context, pod *corev1.Pod, scheme string, port int, path string) (string, error) {
		if pod.Status.PodIP == "" {
			return "", fmt.Errorf("pod %s has no address", pod.Name)
		}
		return agentpod.Get(ctx, transport, scheme+"://"+net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(port))+path)
	}
	return node{kubelet.AgentImage, kubelet.DwaraImage, kubelet.EchoImage, get}
}

// kindNode loads the images that hack/e2e-kind.sh has built.
func kindNode(t *testing.T, cluster *fleet.Cluster) node {
	archives, err := filepath.Glob(filepath.Join(os.Getenv("FLEETGATE_KIND_IMAGES"), "*.tar"))
	if expect.Must(t, err); len(archives) == 0 {
		t.Fatal("FLEETGATE_KIND_IMAGES holds no image; run make e2e-kind")
	}
	expect.Must(t, cluster.LoadImages(archives...))
	get := func(ctx context.Context, pod *corev1.Pod, scheme string, port int, path string) (string, error) {
		body, err := cluster.Clientset.CoreV1().Pods(pod.Namespace).ProxyGet(scheme, pod.Name, strconv.Itoa(port), path, nil).DoRaw(ctx)
		return string(body), err
	}
	return node{"fleetgate.local/fleetgate", "fleetgate.local/standin:devel", "fleetgate.local/echo-basic:devel", get}
}
