package cli

import (
	"docket/core"
	"docket/core/phrase"
	"docket/core/upkeep"
	"docket/diffview"

	"github.com/spf13/cobra"
)

func (a *app) gcCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "gc",
		Short: "Free the space that nothing in the store needs",
		Long: `Free the copies of files that no record refers to, temporary files that were left
behind, and old cache. History, and every version that was read, cited, staged or
replaced, is kept. So are working copies, and anything from the last day.

It is safe to run while agents and reviewers are at work.`,
		Example: "  docket gc --dry-run\n  docket gc",
		Args:    arguments(0, 0),
		RunE: a.atDesk(func(_ *cobra.Command, desk *core.Desk, _ []string) error {
			c, err := desk.Upkeep.Collect(dryRun)
			if err != nil {
				return err
			}
			return a.answer(c, func(p *printer) {
				amount := func(a upkeep.Amount, noun string) string {
					return phrase.Plural(a.Files, noun) + " (" + diffview.Size(a.Bytes) + ")"
				}
				verb := map[bool]string{false: "Freed", true: "Would free"}[dryRun]
				for _, kind := range []struct {
					upkeep.Amount
					noun string
				}{{c.Blobs, "unused version"}, {c.Temp, "temporary file"}, {c.Cache, "old cache file"}} {
					if kind.Files > 0 {
						p.sayf("%s %s.", verb, amount(kind.Amount, kind.noun))
					}
				}
				if c.Blobs.Files+c.Temp.Files+c.Cache.Files == 0 {
					p.say("There is nothing to free.")
				}
				p.line(muted("The records refer to " + amount(c.Kept, "version") + "."))
				if c.Recent.Files > 0 {
					p.line(muted("Left for a day, in case a command is still at work: " + amount(c.Recent, "version") + "."))
				}
			})
		}),
	}
	command.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "say what would be freed, and free nothing")
	return command
}
