package kubelet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	eagerProbePause = 100 * time.Millisecond
	// minProbeTimeout keeps a busy test machine from failing probes.
	minProbeTimeout = 10 * time.Second
)

func (c *container) runProbes(ctx context.Context, kill func()) {
	if !c.awaitPass(ctx, c.spec.StartupProbe) {
		return
	}
	c.pass()
	c.update(func(status *corev1.ContainerStatus) { status.Started = new(true) })

	var liveness sync.WaitGroup
	defer liveness.Wait()
	liveness.Go(func() {
		if c.awaitPass(ctx, c.spec.LivenessProbe) && c.awaitFailure(ctx, c.spec.LivenessProbe) {
			kill()
		}
	})
	for c.awaitPass(ctx, c.spec.ReadinessProbe) {
		c.update(func(status *corev1.ContainerStatus) { status.Ready = true })
		if c.awaitFailure(ctx, c.spec.ReadinessProbe) {
			c.update(func(status *corev1.ContainerStatus) { status.Ready = false })
		}
	}
}

// awaitPass and awaitFailure return false if the context ends first. A nil probe always passes.
func (c *container) awaitPass(ctx context.Context, probe *corev1.Probe) bool {
	for probe != nil && c.probe(ctx, probe) != nil && pause(ctx, eagerProbePause) {
		continue
	}
	return ctx.Err() == nil
}

func (c *container) awaitFailure(ctx context.Context, probe *corev1.Probe) bool {
	if probe == nil {
		<-ctx.Done()
		return false
	}
	for failures := int32(0); pause(ctx, seconds(probe.PeriodSeconds)); {
		if c.probe(ctx, probe) == nil {
			failures = 0
		} else if failures++; failures >= probe.FailureThreshold {
			break
		}
	}
	return ctx.Err() == nil
}

func (c *container) probe(ctx context.Context, probe *corev1.Probe) error {
	ctx, cancel := context.WithTimeout(ctx, max(seconds(probe.TimeoutSeconds), minProbeTimeout))
	defer cancel()
	switch {
	case probe.HTTPGet != nil:
		return c.probeHTTP(ctx, probe.HTTPGet)
	case probe.TCPSocket != nil:
		conn, err := c.pod.node.DialContext(ctx, "tcp", c.address(probe.TCPSocket.Port))
		if err != nil {
			return err
		}
		return conn.Close()
	}
	err := errors.New("the test kubelet has only httpGet and tcpSocket probes")
	c.pod.node.journal.note(err)
	return err
}

func (c *container) probeHTTP(ctx context.Context, get *corev1.HTTPGetAction) error {
	url := strings.ToLower(string(get.Scheme)) + "://" + c.address(get.Port) + cmp.Or(get.Path, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := (&http.Transport{DialContext: c.pod.node.DialContext, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("GET %s: %s", url, response.Status)
	}
	return nil
}

func (c *container) address(port intstr.IntOrString) string {
	number := port.IntVal
	for _, declared := range c.spec.Ports {
		if port.Type == intstr.String && declared.Name == port.StrVal {
			number = declared.ContainerPort
		}
	}
	return netip.AddrPortFrom(c.pod.ip, uint16(number)).String()
}
