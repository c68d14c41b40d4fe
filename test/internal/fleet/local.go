package fleet

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const etcdFolder = "etcd"

// localPlane runs envtest's programs. It starts them itself, because envtest's own children survive a test that
// panics or times out, and cannot be killed or paused.
type localPlane struct {
	dir   string
	flags []string

	admin                             *rest.Config
	address, etcdAddress, peerAddress string
	etcd, apiServer                   *Process
}

func (p *localPlane) create(ctx context.Context) (*rest.Config, error) {
	if err := p.writeCredentials(); err != nil {
		return nil, err
	}
	// Another process may take a port between our choosing and our binding it.
	for attempt := 1; ; attempt++ {
		p.address, p.etcdAddress, p.peerAddress = FreeAddress(), FreeAddress(), FreeAddress()
		p.admin.Host = "https://" + p.address
		err := p.start(ctx)
		if err == nil || attempt == 3 || !strings.Contains(err.Error(), "address already in use") {
			return rest.CopyConfig(p.admin), err
		}
		if err := errors.Join(p.destroy(), os.RemoveAll(p.path(etcdFolder))); err != nil {
			return nil, err
		}
	}
}

func (p *localPlane) path(name string) string { return filepath.Join(p.dir, name) }

func (p *localPlane) writeCredentials() error {
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, []string{"localhost"})
	if err != nil {
		return err
	}
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	p.admin = &rest.Config{BearerToken: rand.Text(), QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: chain}}
	return errors.Join(
		os.WriteFile(p.path("tls.crt"), chain, 0o600),
		os.WriteFile(p.path("tls.key"), key, 0o600),
		os.WriteFile(p.path("signing.key"), signingKey, 0o600),
		os.WriteFile(p.path("tokens.csv"), []byte(p.admin.BearerToken+",admin,admin,system:masters\n"), 0o600),
	)
}

func (p *localPlane) start(ctx context.Context) (err error) {
	if p.etcd, err = startAsset("etcd", p.etcdFlags()...); err != nil {
		return err
	}
	// An API server that finds no etcd waits a second or more before it tries again.
	if err := p.etcd.Await(ctx, func() error { return get(ctx, "http://"+p.etcdAddress+"/health") }); err != nil {
		return err
	}
	if p.apiServer, err = startAsset("kube-apiserver", p.apiServerFlags()...); err != nil {
		return err
	}
	clientset, err := kubernetes.NewForConfig(p.admin)
	if err != nil {
		return err
	}
	return p.apiServer.Await(ctx, func() error { return ready(ctx, clientset) })
}

func (p *localPlane) etcdFlags() []string {
	return []string{
		"--data-dir=" + p.path(etcdFolder),
		"--listen-client-urls=http://" + p.etcdAddress,
		"--advertise-client-urls=http://" + p.etcdAddress,
		"--listen-peer-urls=http://" + p.peerAddress,
		"--initial-advertise-peer-urls=http://" + p.peerAddress,
		"--initial-cluster=default=http://" + p.peerAddress,
		"--log-level=warn",
		"--unsafe-no-fsync",
	}
}

func (p *localPlane) apiServerFlags() []string {
	host, port, _ := net.SplitHostPort(p.address)
	return append([]string{
		"--etcd-servers=http://" + p.etcdAddress,
		"--bind-address=" + host,
		"--secure-port=" + port,
		"--advertise-address=" + host,
		"--endpoint-reconciler-type=none",
		"--cert-dir=" + p.dir,
		"--tls-cert-file=" + p.path("tls.crt"),
		"--tls-private-key-file=" + p.path("tls.key"),
		"--token-auth-file=" + p.path("tokens.csv"),
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://" + p.address,
		"--service-account-key-file=" + p.path("signing.key"),
		"--service-account-signing-key-file=" + p.path("signing.key"),
		"--service-cluster-ip-range=10.96.0.0/16",
		// No controller makes the default ServiceAccounts that this plugin asks of pods.
		"--disable-admission-plugins=ServiceAccount",
	}, p.flags...)
}

func (p *localPlane) stop(context.Context) error { return p.destroy() }

func (p *localPlane) destroy() error {
	for _, process := range []*Process{p.apiServer, p.etcd} {
		if process != nil {
			process.Kill()
		}
	}
	return nil
}

// copyData freezes etcd while it copies, so that the copy is what a crash would have left.
func (p *localPlane) copyData(to string) error {
	if err := p.etcd.Signal(syscall.SIGSTOP); err != nil {
		return fmt.Errorf("pause etcd: %w", err)
	}
	return errors.Join(os.CopyFS(to, os.DirFS(p.path(etcdFolder))), p.etcd.Signal(syscall.SIGCONT))
}

// StartControllerManager runs the named controllers of kube-controller-manager, such as "garbagecollector",
// "clusterrole-aggregation", "deployment" and "endpointslice", until stop is called. A kind cluster has its own.
func (c *Cluster) StartControllerManager(controllers ...string) (stop func(), err error) {
	plane, local := c.plane.(*localPlane)
	if !local {
		return func() {}, nil
	}
	process, err := startAsset("kube-controller-manager",
		"--kubeconfig="+c.Kubeconfig,
		"--controllers="+strings.Join(controllers, ","),
		"--service-account-private-key-file="+plane.path("signing.key"),
		"--root-ca-file="+plane.path("tls.crt"),
		"--kube-api-qps=500", "--kube-api-burst=500",
		"--leader-elect=false", "--secure-port=0")
	if err != nil {
		return nil, err
	}
	return process.Kill, nil
}
