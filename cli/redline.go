package cli

import (
	"cmp"

	"docket/cli/print"
	"docket/core/access"
	"docket/core/read"
)

// redline writes an edit's Word file, or any two, as one with tracked changes.
func (a *app) redline(args []string, rev int, name, out string) error {
	destination, err := a.absolutePath(out)
	if err != nil {
		return err
	}
	made, err := a.writeRedline(args, rev, name, destination)
	if err != nil {
		return err
	}
	return a.answer(made, func(p *print.Printer) { p.Redline(made, out) })
}

func (a *app) writeRedline(args []string, rev int, name, destination string) (*read.Redline, error) {
	if len(args) == 1 {
		desk, err := a.open()
		if err != nil {
			return nil, err
		}
		return desk.Files.RedlineEdit(args[0], rev, name, destination)
	}
	if len(args) != 2 || rev != 0 || name != "" {
		return nil, usageError("the forms are: docket diff BEFORE AFTER --redline OUT.docx, and docket diff ID --redline OUT.docx")
	}
	if err := cmp.Or(access.GuardInput(a.options(), args[0]), access.GuardInput(a.options(), args[1])); err != nil {
		return nil, err
	}
	return read.RedlineFiles(a.options(), args[0], args[1], destination)
}
