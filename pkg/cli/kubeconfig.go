package cli

import "github.com/spf13/cobra"

func newKubeconfigCommand() *cobra.Command {
	return &cobra.Command{Use: "kubeconfig", Hidden: true}
}
