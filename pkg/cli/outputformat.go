package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"fleetgate.dev/fleetgate/pkg/internal/base/terminal"
)

// outputFormat is the value of -o. It is empty until the flag is given.
type outputFormat string

const (
	formatYAML outputFormat = "yaml"
	formatJSON outputFormat = "json"
)

func (f *outputFormat) register(command *cobra.Command, usage string) {
	command.Flags().VarP(f, "output", "o", usage)
	completeWith(command, "output", string(formatYAML), string(formatJSON))
}

func (f *outputFormat) String() string { return string(*f) }

func (f *outputFormat) Type() string { return "format" }

func (f *outputFormat) Set(value string) error {
	if *f = outputFormat(value); *f != formatYAML && *f != formatJSON {
		return errors.New("must be yaml or json")
	}
	return nil
}

// print writes YAML unless JSON was asked for.
func (f *outputFormat) print(out io.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := terminal.JSON(encoded.Bytes())
	if *f != formatJSON {
		var err error
		if text, err = terminal.YAML(text); err != nil {
			return err
		}
	}
	_, err := out.Write(text)
	return err
}

// completeWith offers a flag's values to the shell.
func completeWith(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
