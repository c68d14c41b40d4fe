package cli

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

var exampleCall = regexp.MustCompile(`(?m)(^ *|\| )fleetgate `)

// adaptToKubectl makes the binary a plugin when it is called by one of the names that kubectl looks for.
func adaptToKubectl(root *cobra.Command, args []string) {
	switch strings.TrimSuffix(filepath.Base(args[0]), ".exe") {
	case "kubectl-fleetgate":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl fleetgate"}
		for _, command := range root.Commands() {
			command.Example = exampleCall.ReplaceAllString(command.Example, "${1}kubectl fleetgate ")
		}
	case "kubectl_complete-fleetgate":
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, args[1:]...))
	}
}
