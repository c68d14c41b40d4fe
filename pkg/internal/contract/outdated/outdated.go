// Package outdated tells a member's agents which bundles cannot be kept up to date.
//
// Agents take a renewed Lease to mean that their pod addresses are fresh. To let go of it over one bundle would stop
// every proxy of the member, and the status that names the fault. So its holder lists the exceptions on the Lease.
package outdated

import (
	"context"
	"fmt"
	"slices"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
	"fleetgate.dev/fleetgate/pkg/bundle"
)

// annotation holds a List. Agents of every release read it, so another format needs another key.
const annotation = "fleetgate.dev/outdated-v1"

// maxNamed keeps the Lease small: every agent polls it.
const maxNamed = 100

// List names proxies, with commas between them. The zero value names none.
type List string

// All stands for every proxy of the member.
const All List = "*"

// ListOf names some proxies or, if they are many, all.
func ListOf(proxies []bundle.Proxy) List {
	if len(proxies) > maxNamed {
		return All
	}
	names := make([]string, len(proxies))
	for i, proxy := range proxies {
		names[i] = proxy.String()
	}
	slices.Sort(names)
	return List(strings.Join(names, ","))
}

// On returns the List on a Lease.
func On(lease *coordinationv1.Lease) List { return List(lease.Annotations[annotation]) }

// Has reports whether a proxy's bundle is outdated.
func (l List) Has(proxy bundle.Proxy) bool {
	return l == All || slices.Contains(strings.Split(string(l), ","), proxy.String())
}

// Post puts the List on a member's Lease, unless it is there. Without a Lease, agents already assume the worst.
func (l List) Post(ctx context.Context, reader client.Reader, writer client.Writer) error {
	key := client.ObjectKey{Namespace: v1alpha1.SystemNamespace, Name: v1alpha1.LeaseName}
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var lease coordinationv1.Lease
		if err := reader.Get(ctx, key, &lease); err != nil || On(&lease) == l {
			return err
		}
		if l == "" {
			delete(lease.Annotations, annotation)
		} else {
			metav1.SetMetaDataAnnotation(&lease.ObjectMeta, annotation, string(l))
		}
		return writer.Update(ctx, &lease)
	})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("list the outdated bundles on Lease %s: %w", key, err)
	}
	return nil
}
