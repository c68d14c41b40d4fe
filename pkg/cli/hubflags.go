package cli

import (
	"fmt"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// hubFlags finds the hub as kubectl finds its cluster: the flags, $KUBECONFIG, ~/.kube/config, then the pod's identity.
type hubFlags struct {
	kubeconfig string
	context    string
}

func (f *hubFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "Path to the hub's kubeconfig")
	flags.StringVar(&f.context, "context", "", "Context of that kubeconfig to use")
}

func (f *hubFlags) clientConfig() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: f.context})
}

func (f *hubFlags) restConfig() (*rest.Config, error) {
	config, err := f.clientConfig().ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("load the hub's kubeconfig: %w", err)
	}
	return config, nil
}
