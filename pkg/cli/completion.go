package cli

import "github.com/spf13/cobra"

// addCompletionCommand adds cobra's own, which would otherwise appear only on execution, and without examples.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	cobra.CheckErr(err)
	completion.Short = "Print a completion script for bash, zsh, fish or powershell"
	completion.Long = ""
	completion.Example = `  source <(fleetgate completion bash)
  fleetgate completion fish > ~/.config/fish/completions/fleetgate.fish`
	// Without a function to run, cobra answers an unknown shell with help and success.
	completion.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
}
