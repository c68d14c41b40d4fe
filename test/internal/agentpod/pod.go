// Package agentpod runs the agent, alone or with the stand-in for dwara, as a pod would, in a network namespace.
// Backends listen in the same namespace, so that they can have the addresses that a cluster's objects give them.
package agentpod

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/tools/clientcmd"

	"fleetgate.dev/fleetgate/test/internal/fleet"
	"fleetgate.dev/fleetgate/test/internal/netns"
)

// Address is the pod's own. HealthURL and MetricsURL work with a client from Transport.
const (
	Address    = "192.0.2.80"
	HealthURL  = "http://127.0.0.1:19190"
	MetricsURL = "http://127.0.0.1:19191/metrics"
)

var standIn = sync.OnceValues(func() (string, error) { return fleet.Build("./test/internal/standin/cmd/standin") })

// Pod is a network namespace and a config directory, with the processes that share them.
type Pod struct {
	*netns.Namespace
	// Dir is the config directory.
	Dir string
	// Program is the fleetgate to run. If it is empty, that is the checkout's.
	Program string
	// Agent is the agent that was started last.
	Agent *Process
	// StandIns are by config file.
	StandIns map[string]*Process

	agentArgs []string
	processes []*Process
	servers   []*http.Server
}

// New makes an empty pod. Where it cannot make a namespace, the error is a netns.ErrUnavailable.
func New() (*Pod, error) {
	namespace, err := netns.New()
	if err != nil {
		return nil, err
	}
	pod := &Pod{Namespace: namespace, StandIns: map[string]*Process{}}
	if pod.Dir, err = os.MkdirTemp("", "fleetgate-pod-"); err == nil {
		err = namespace.AddAddresses(Address)
	}
	if err != nil {
		pod.Close()
		return nil, err
	}
	return pod, nil
}

// Start runs agent --once, a stand-in for each config that this wrote, and the agent, and waits until that is ready.
// With the flag --builtin, it runs the agent alone.
// The flags must name the proxy. The kubeconfig's server must be on loopback.
func (p *Pod) Start(ctx context.Context, kubeconfig string, flags ...string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	if err := p.Forward(strings.TrimSuffix(strings.TrimPrefix(config.Host, "https://"), "/")); err != nil {
		return err
	}
	p.agentArgs = append([]string{"agent", "--kubeconfig=" + kubeconfig, "--config-dir=" + p.Dir, "--drain-delay=0"}, flags...)
	if slices.Contains(flags, "--builtin") {
		return p.StartAgent(ctx)
	}
	first, err := p.startAgent("--once")
	if err != nil {
		return err
	}
	if err := first.Wait(ctx); err != nil {
		return err
	}
	configs, _ := filepath.Glob(filepath.Join(p.Dir, "*.yaml"))
	for _, config := range configs {
		if err := p.StartStandIn(filepath.Base(config)); err != nil {
			return err
		}
	}
	return p.StartAgent(ctx)
}

// StartStandIn starts the stand-in for one config file.
func (p *Pod) StartStandIn(config string) error {
	program, err := standIn()
	if err != nil {
		return err
	}
	p.StandIns[config], err = p.start("stand-in for "+config, program, nil, "DWARA_CONFIG="+filepath.Join(p.Dir, config))
	return err
}

// StartAgent starts the agent again, with the flags of Start and then these, and waits until it is ready.
func (p *Pod) StartAgent(ctx context.Context, flags ...string) (err error) {
	if p.Agent, err = p.startAgent(flags...); err != nil {
		return err
	}
	if err := fleet.Await(ctx, func() error { return p.Ready(ctx) }); err != nil {
		return fmt.Errorf("%w\n%s", err, p.Logs())
	}
	return nil
}

func (p *Pod) startAgent(flags ...string) (*Process, error) {
	program, err := fleet.Binary()
	if err != nil {
		return nil, err
	}
	return p.start("agent", cmp.Or(p.Program, program), slices.Concat(p.agentArgs, flags))
}

// Ready returns why the agent's readiness probe fails, or nil.
func (p *Pod) Ready(ctx context.Context) error {
	_, err := p.Get(ctx, HealthURL+"/readyz")
	return err
}

// ListenTCP gives the namespace the IP of an address, and listens there.
func (p *Pod) ListenTCP(address string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(address)
	if err = errors.Join(err, p.AddAddresses(host)); err != nil {
		return nil, err
	}
	return p.Listen("tcp", address)
}

// Backend serves HTTP/1.1 and h2c at an address such as 10.1.0.1:8080, until the server or the pod is closed.
func (p *Pod) Backend(address string, handler http.Handler) (*http.Server, error) {
	listener, err := p.ListenTCP(address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: handler, Protocols: new(http.Protocols)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	p.servers = append(p.servers, server)
	go func() { _ = server.Serve(listener) }()
	return server, nil
}

// Logs returns all that the pod's processes have printed.
func (p *Pod) Logs() string {
	var logs strings.Builder
	for _, process := range p.processes {
		fmt.Fprintf(&logs, "--- %s\n%s", process.name, process.Output())
	}
	return logs.String()
}

// Close kills the processes and removes the directory.
func (p *Pod) Close() {
	for _, process := range p.processes {
		process.Kill()
	}
	for _, server := range p.servers {
		_ = server.Close()
	}
	p.Namespace.Close()
	_ = os.RemoveAll(p.Dir)
}
