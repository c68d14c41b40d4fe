// Package alias makes one real API server look like many clusters.
//
// Each alias has its own address, its own kube-system UID and its own Lease. It may also see just one namespace. All
// else passes through, so the aliases share their objects.
package alias

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

const leases = "/apis/coordination.k8s.io/v1/namespaces/" + v1alpha1.SystemNamespace + "/leases"

// acrossNamespaces matches a list or watch of a namespaced routing kind in all namespaces.
var acrossNamespaces = regexp.MustCompile(`^(/api/v1|/apis/[^/]+/[^/]+)/(\w+routes|gateways|listenersets|referencegrants|backendtlspolicies|ingresses|services|endpointslices|secrets|configmaps)$`)

// Alias is one apparent cluster.
type Alias struct {
	Name string
	// Namespace, if set, is the only one whose routing objects the alias lists.
	Namespace string
}

// LeaseName returns the name under which the real cluster stores the alias's Lease.
func (a Alias) LeaseName() string { return v1alpha1.LeaseName + "-" + a.Name }

// Wrap is middleware for a fleet.Proxy.
func (a Alias) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case path == "/api/v1/namespaces/"+metav1.NamespaceSystem:
			a.serveIdentity(w)
			return
		case strings.HasPrefix(path, leases):
			if err := a.renameLease(r); err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
				return
			}
		case a.Namespace != "":
			r.URL.Path = acrossNamespaces.ReplaceAllString(path, "$1/namespaces/"+a.Namespace+"/$2")
		}
		next.ServeHTTP(w, r)
	})
}

func (a Alias) serveIdentity(w http.ResponseWriter) {
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	_ = json.NewEncoder(w).Encode(corev1.Namespace{ // a client that hung up needs no answer
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceSystem, UID: types.UID("alias-" + a.Name)},
	})
}

func (a Alias) renameLease(r *http.Request) error {
	if r.URL.Path == leases+"/"+v1alpha1.LeaseName {
		r.URL.Path = leases + "/" + a.LeaseName()
	}
	if r.Method != http.MethodPost && r.Method != http.MethodPut {
		return nil
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	lease := &coordinationv1.Lease{}
	if err := runtime.DecodeInto(clientgoscheme.Codecs.UniversalDeserializer(), body, lease); err != nil {
		return err
	}
	lease.Name = a.LeaseName()
	if body, err = json.Marshal(lease); err != nil {
		return err
	}
	r.Header.Set("Content-Type", runtime.ContentTypeJSON)
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return nil
}
