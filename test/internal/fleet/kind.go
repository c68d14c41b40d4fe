package fleet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/kind/pkg/apis/config/v1alpha4"
	"sigs.k8s.io/kind/pkg/cluster"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/cluster/nodeutils"
)

// OnKind reports whether clusters are kind clusters.
func OnKind() bool { return os.Getenv("FLEETGATE_TEST_BACKEND") == "kind" }

// kindPlane is a kind cluster of one node.
type kindPlane struct {
	name     string
	dir      string
	provider *cluster.Provider
}

func newKindPlane(dir string) *kindPlane {
	// The folder's name has a random suffix, which keeps apart the clusters of tests that run at once.
	return &kindPlane{name: filepath.Base(dir), dir: dir, provider: cluster.NewProvider(cluster.ProviderWithDocker())}
}

func (p *kindPlane) config() *v1alpha4.Cluster {
	return &v1alpha4.Cluster{
		TypeMeta:   v1alpha4.TypeMeta{APIVersion: "kind.x-k8s.io/v1alpha4", Kind: "Cluster"},
		Name:       p.name,
		Nodes:      []v1alpha4.Node{{Role: v1alpha4.ControlPlaneRole, Image: os.Getenv("FLEETGATE_KIND_NODE_IMAGE")}},
		Networking: v1alpha4.Networking{APIServerAddress: "127.0.0.1", ServiceSubnet: "10.96.0.0/16"},
	}
}

func (p *kindPlane) node() string { return p.name + "-control-plane" }

// kubeconfig is where kind writes, in place of the user's own kubeconfig.
func (p *kindPlane) kubeconfig() string { return filepath.Join(p.dir, "kind.kubeconfig") }

func (p *kindPlane) create(ctx context.Context) (*rest.Config, error) {
	err := p.provider.Create(p.name,
		cluster.CreateWithV1Alpha4Config(p.config()),
		cluster.CreateWithKubeconfigPath(p.kubeconfig()),
		cluster.CreateWithWaitForReady(patience))
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", p.kubeconfig())
	if err != nil {
		return nil, err
	}
	return tokenAdmin(ctx, config)
}

// tokenAdmin trades an admin's config for one with a token.
func tokenAdmin(ctx context.Context, config *rest.Config) (*rest.Config, error) {
	const name = "fleetgate-test-admin"
	clientset, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	_, err = clientset.RbacV1().ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: metav1.NamespaceSystem, Name: name}},
	}, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	return serviceAccountConfig(ctx, config, metav1.NamespaceSystem, name)
}

func (p *kindPlane) stop(ctx context.Context) error {
	_, err := Run(Command(ctx, "docker", "kill", p.node()))
	return err
}

func (p *kindPlane) start(ctx context.Context) error {
	_, err := Run(Command(ctx, "docker", "start", p.node()))
	return err
}

func (p *kindPlane) destroy() error {
	return p.provider.Delete(p.name, p.kubeconfig())
}

func (p *kindPlane) findNode() (nodes.Node, error) {
	found, err := p.provider.ListNodes(p.name)
	if err != nil || len(found) != 1 {
		return nil, errors.Join(fmt.Errorf("kind cluster %s has %d nodes", p.name, len(found)), err)
	}
	return found[0], nil
}

// LoadImages loads the archives that make image writes into a kind cluster's node.
func (c *Cluster) LoadImages(archives ...string) error {
	plane, onKind := c.plane.(*kindPlane)
	if !onKind {
		return fmt.Errorf("cluster %s is not a kind cluster", c.Name)
	}
	node, err := plane.findNode()
	if err != nil {
		return err
	}
	for _, path := range archives {
		archive, err := os.Open(path)
		if err != nil {
			return err
		}
		if err := errors.Join(nodeutils.LoadImageArchive(node, archive), archive.Close()); err != nil {
			return fmt.Errorf("load %s: %w", path, err)
		}
	}
	return nil
}

// InternalKubeconfig returns an admin's kubeconfig that also works in the pods of other kind clusters: it has the
// node's address on Docker's network, which a Linux host reaches too. A local cluster has only its usual one.
func (c *Cluster) InternalKubeconfig() (string, error) {
	plane, onKind := c.plane.(*kindPlane)
	if !onKind {
		return c.Kubeconfig, nil
	}
	node, err := plane.findNode()
	if err != nil {
		return "", err
	}
	address, _, err := node.IP()
	if err != nil {
		return "", err
	}
	config := rest.CopyConfig(c.Config)
	config.Host = "https://" + net.JoinHostPort(address, "6443")
	return c.WriteKubeconfig(config)
}
