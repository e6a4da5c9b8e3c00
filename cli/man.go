package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

// manCommand prints every command's help as one manual page, for a release.
func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use: "man", Hidden: true, Args: argCount(0, 0),
		Run: func(command *cobra.Command, _ []string) {
			root := command.Root()
			fmt.Fprintf(a.out, ".TH DOCKET 1 \"\" \"docket %s\"\n.SH NAME\ndocket \\- %s\n.SH DESCRIPTION\n", version, root.Short)
			manSection(a.out, root)
			fmt.Fprintln(a.out, ".SH COMMANDS")
			var walk func(*cobra.Command)
			walk = func(parent *cobra.Command) {
				for _, child := range parent.Commands() {
					if child.IsAvailableCommand() {
						fmt.Fprintf(a.out, ".SS %s\n", escapeRoff(usageLine(child)))
						manSection(a.out, child)
						walk(child)
					}
				}
			}
			walk(root)
		},
	}
}

func manSection(w io.Writer, command *cobra.Command) {
	about := command.Long
	if about == "" {
		about = command.Short + "."
	}
	for _, text := range []string{about, command.LocalFlags().FlagUsagesWrapped(76), command.Example} {
		text = strings.TrimRight(text, "\n")
		if text != "" {
			fmt.Fprintf(w, ".PP\n.nf\n%s\n.fi\n", escapeRoff(text))
		}
	}
}

// escapeRoff keeps a text from being read as requests.
func escapeRoff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n", "\n\\&").Replace(text)
}
