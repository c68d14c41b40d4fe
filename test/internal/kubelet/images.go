package kubelet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// The images that Images provides.
const (
	// DwaraImage holds the stand-in, not dwara.
	DwaraImage = "fleetgate.test/standin"
	// AgentImage holds this checkout's fleetgate.
	AgentImage = "fleetgate.test/fleetgate"
	// EchoImage holds the echo server of the Gateway API's conformance suite, which serves HTTP on port 3000.
	EchoImage = "registry.k8s.io/gateway-api/echo-basic"
)

// Image is a container image of one program.
type Image struct {
	// Program is the local file, and Entrypoint its path in the container.
	Program, Entrypoint string
	Env                 []string
	User                int64
}

// Images builds the programs of DwaraImage, AgentImage and EchoImage.
func Images() (map[string]Image, error) {
	fleet.DependOn("test/internal/standin")
	standin, standinErr := fleet.Build("./test/internal/standin/cmd/standin")
	fleetgate, fleetgateErr := fleet.Binary()
	echo, echoErr := fleet.Build("sigs.k8s.io/gateway-api/conformance/echo-basic")
	return map[string]Image{
		// Like dwara's smallest image, this one names no user.
		DwaraImage: {Program: standin, Entrypoint: "/usr/local/bin/dwara", Env: []string{"DWARA_CONFIG=/etc/dwara/dwara.yaml"}},
		AgentImage: {Program: fleetgate, Entrypoint: "/fleetgate", User: 65532},
		EchoImage:  {Program: echo, Entrypoint: "/echo-basic", User: 65532},
	}, errors.Join(standinErr, fleetgateErr, echoErr)
}

func (k *Kubelet) image(name string) (Image, error) {
	untagged, _, _ := strings.Cut(name, ":")
	for _, key := range []string{name, untagged} {
		if image, known := k.options.Images[key]; known {
			return image, nil
		}
	}
	return Image{}, fmt.Errorf("the test kubelet has no image %s", name)
}

// Run starts a kubelet with Images for one test. At the test's end it closes the kubelet, fails the test if a
// container met a data race or panicked, and shows the containers' logs if the test failed. For forward, see [Options].
func Run(t testing.TB, cluster *fleet.Cluster, forward ...string) *Kubelet {
	t.Helper()
	images, err := Images()
	if err != nil {
		t.Fatal(err)
	}
	k, err := Start(t.Context(), cluster, Options{Images: images, Forward: forward})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		k.Close()
		if err := k.Crashes(); err != nil {
			t.Error(err)
		}
		if t.Failed() {
			t.Logf("logs of the node of %s:\n%s", cluster.Name, k.Logs(30))
		}
	})
	return k
}
