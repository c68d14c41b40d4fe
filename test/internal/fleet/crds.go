package fleet

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	gatewayv1beta1 "sigs.k8s.io/gateway-api/apis/v1beta1"

	"fleetgate.dev/fleetgate/apis/crds"
	"fleetgate.dev/fleetgate/apis/v1alpha1"
)

// Scheme knows the built-in kinds, CRDs, the Gateway API and fleetgate's own kinds.
var Scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, gatewayv1.Install, gatewayv1beta1.Install, v1alpha1.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}()

// Channel is a release channel of the Gateway API.
type Channel int

// The channels.
const (
	Experimental Channel = iota
	Standard
	NoGatewayAPI
)

var gatewayAPIModule = sync.OnceValues(func() (string, error) {
	result, err := goCommand(context.Background(), "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api")
	return strings.TrimSpace(result.Stdout), err
})

// GatewayAPICRDs reads the CRDs of a channel, from the release that go.mod names.
func GatewayAPICRDs(channel Channel) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	if channel == NoGatewayAPI {
		return nil, nil
	}
	module, err := gatewayAPIModule()
	if err != nil {
		return nil, err
	}
	folder := map[Channel]string{Experimental: "experimental", Standard: "standard"}[channel]
	files, err := filepath.Glob(filepath.Join(module, "config", "crd", folder, gatewayv1.GroupName+"_*.yaml"))
	if err != nil {
		return nil, err
	}
	options := envtest.CRDInstallOptions{Paths: files, ErrorIfPathMissing: true}
	err = envtest.ReadCRDFiles(&options)
	return options.CRDs, err
}

// InstallGatewayAPI installs or upgrades the CRDs of a channel.
func (c *Cluster) InstallGatewayAPI(channel Channel) error {
	definitions, err := GatewayAPICRDs(channel)
	if err != nil {
		return err
	}
	return c.InstallCRDs(definitions...)
}

// InstallHubCRDs installs fleetgate's own CRDs.
func (c *Cluster) InstallHubCRDs() error {
	definitions, err := crds.All()
	if err != nil {
		return err
	}
	return c.InstallCRDs(definitions...)
}

// InstallCRDs installs or upgrades CRDs, and waits until they are served.
func (c *Cluster) InstallCRDs(definitions ...*apiextensionsv1.CustomResourceDefinition) error {
	_, err := envtest.InstallCRDs(c.Config, envtest.CRDInstallOptions{CRDs: definitions, MaxTime: patience})
	return err
}
