package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // for the auth-provider of an operator's own kubeconfig
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// memberFlags name the caller's own credential for a member.
type memberFlags struct {
	kubeconfig string
	context    string
}

func (f *memberFlags) register(flags *pflag.FlagSet, usage string) {
	flags.StringVar(&f.kubeconfig, "member-kubeconfig", "", usage)
	flags.StringVar(&f.context, "member-context", "", "Context of that kubeconfig to use")
}

// restConfig returns nil if the flags are not given.
func (f *memberFlags) restConfig() (*rest.Config, error) {
	if f.kubeconfig == "" && f.context != "" {
		return nil, errors.New("--member-context needs --member-kubeconfig")
	}
	if f.kubeconfig == "" {
		return nil, nil
	}
	config, err := loadMemberConfig(f.kubeconfig, f.context)
	if err != nil {
		return nil, fmt.Errorf("load the member's kubeconfig: %w", err)
	}
	return config, nil
}

func oneMemberName(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes the member's name and no other argument, but got %d", command.Name(), len(args))
	}
	return checkMemberName(args[0])
}

func checkMemberName(name string) error {
	if len(validation.IsDNS1123Label(name)) > 0 {
		return fmt.Errorf("%q cannot name a member: use at most 63 lower-case letters, digits and inner hyphens", name)
	}
	return nil
}

// loadMemberConfig reads a kubeconfig of the operator's own. It never falls back to the pod's identity.
func loadMemberConfig(path, context string) (*rest.Config, error) {
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: path}
	kubeconfig, err := rules.Load()
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, context, &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("%s has no current context that names a server", path)
	}
	return config, err
}
