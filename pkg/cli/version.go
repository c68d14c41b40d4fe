package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"fleetgate.dev/fleetgate/pkg/internal/base/version"
)

func newVersionCommand() *cobra.Command {
	var format outputFormat
	command := &cobra.Command{
		Use:   "version",
		Short: "Print the version of this binary",
		Example: `  fleetgate version
  fleetgate version -o json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if format != "" {
				return format.print(command.OutOrStdout(), version.Get())
			}
			return printVersion(command.OutOrStdout(), version.Get())
		},
	}
	format.register(command, "Print as `FORMAT`: yaml or json")
	return command
}

func printVersion(out io.Writer, info version.Info) error {
	commit := cmp.Or(info.Commit, "not recorded")
	if info.Modified {
		commit += ", modified"
	}
	_, err := fmt.Fprintf(out, "fleetgate %s\ncommit: %s\nGateway API: %s\nbuilt with: %s for %s\n",
		info.Version, commit, cmp.Or(info.GatewayAPI, "not recorded"), info.Go, info.Platform)
	return err
}
