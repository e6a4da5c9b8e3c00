package cli

import (
	"docket/parsers/charset"

	"github.com/spf13/cobra"
)

// An encodingFlag is the value of --encoding.
type encodingFlag charset.Name

func (f *encodingFlag) String() string { return string(*f) }

func (f *encodingFlag) Type() string { return "string" }

func (f *encodingFlag) Set(label string) error {
	name, err := charset.Lookup(label)
	*f = encodingFlag(name)
	return err
}

// takeEncoding gives --encoding to a command that reads files outside a workspace.
func (a *app) takeEncoding(command *cobra.Command) *cobra.Command {
	command.Flags().Var(&a.encoding, "encoding", "read text and CSV files that have no byte order mark as `NAME`, such as windows-1252")
	return command
}
