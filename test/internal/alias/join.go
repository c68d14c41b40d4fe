package alias

import (
	"context"
	"os"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/test/internal/fleet"
)

// Start returns a proxy through which a cluster appears as the alias. The caller closes it.
func (a Alias) Start(cluster *fleet.Cluster) (*fleet.Proxy, error) {
	proxy, err := cluster.NewProxy()
	if err == nil {
		proxy.Intercept(a.Wrap)
	}
	return proxy, err
}

// Join starts the alias and makes it a MemberCluster of the hub, with the credential of the cluster's admin.
func (a Alias) Join(ctx context.Context, hub, cluster *fleet.Cluster) (*fleet.Proxy, error) {
	proxy, err := a.Start(cluster)
	if err != nil {
		return nil, err
	}
	kubeconfig, err := os.ReadFile(proxy.Kubeconfig)
	if err == nil {
		err = Register(ctx, hub, a.Name, kubeconfig)
	}
	if err != nil {
		proxy.Close()
		return nil, err
	}
	return proxy, nil
}

// Register creates a MemberCluster and its Secret, as a person would without fleetgate join.
func Register(ctx context.Context, hub *fleet.Cluster, name string, kubeconfig []byte) error {
	for _, object := range []client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.SystemNamespace}},
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: v1alpha1.SystemNamespace, Name: name},
			Data:       map[string][]byte{"kubeconfig": kubeconfig},
		},
		&v1alpha1.MemberCluster{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec:       v1alpha1.MemberClusterSpec{KubeconfigSecretRef: v1alpha1.KubeconfigSecretRef{Name: name}},
		},
	} {
		if err := hub.Client.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return err
		}
	}
	return nil
}

// Holders returns the holder of each alias's Lease that is held, by alias.
func Holders(ctx context.Context, cluster *fleet.Cluster) (map[string]string, error) {
	var list coordinationv1.LeaseList
	err := cluster.Client.List(ctx, &list, client.InNamespace(v1alpha1.SystemNamespace))
	holders := map[string]string{}
	for _, lease := range list.Items {
		name, isAlias := strings.CutPrefix(lease.Name, Alias{}.LeaseName())
		if holder := ptr.Deref(lease.Spec.HolderIdentity, ""); isAlias && holder != "" {
			holders[name] = holder
		}
	}
	return holders, err
}
