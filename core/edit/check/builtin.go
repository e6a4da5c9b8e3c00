package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/phrase"
	"docket/core/place"
	"docket/core/stored"
	"docket/core/withhold"
	"docket/parsers"
	"docket/parsers/doc"
)

// A builtIn is a check that every workspace has.
type builtIn struct {
	name string
	// formats are those it has a bearing on; none is all.
	formats string
	// find returns what is wrong with one file.
	find func(f item.FileDiff) []string
	// byChanges is set if it goes by the diff.
	byChanges bool
	// covers says what it looked at in some files, and what it could not get through.
	covers func(files []item.FileDiff) (covered string, left []string)
}

const officeFormats = "xlsx xlsm pptx docx"

func builtIns() []builtIn {
	flagged := func(flag string, keep func(doc.Change) bool) func(item.FileDiff) []string {
		return func(f item.FileDiff) (found []string) {
			for c := range f.Diff.Changes() {
				if slices.Contains(c.Flags, flag) && keep(c) {
					// The diff has the whole sentence.
					gist, rest, _ := strings.Cut(cmp.Or(c.Detail, c.After), ": ")
					if c.Detail != "" && rest != "" && !strings.Contains(gist, " ") { // It starts with the cell, within a row or a range, that it is about.
						c.Locator = c.Locator[:strings.LastIndexByte(c.Locator, '!')+1] + gist
						gist, _, _ = strings.Cut(rest, ": ")
					}
					found = append(found, place.Name(f.Path, c.Locator)+": "+strings.TrimSuffix(phrase.Preview(gist), "."))
				}
			}
			return found
		}
	}
	every := func(doc.Change) bool { return true }
	return []builtIn{
		{"no-new-errors", "xlsx xlsm", flagged("new-error", every), true, formulasCovered},
		{"nothing-lost", "xlsx xlsm", flagged("content-lost", every), true, counted("workbook", "compared")},
		{"no-secrets", "", newSecrets, false, counted("file", "searched")},
		{"no-hidden-content", officeFormats + " pdf ipynb", newlyHidden, true, counted("file", "searched")},
		{"no-macros", officeFormats, flagged("macro", func(c doc.Change) bool { return c.Op != doc.OpRemove }), true, counted("file", "searched")},
	}
}

func counted(noun, verb string) func([]item.FileDiff) (string, []string) {
	return func(files []item.FileDiff) (string, []string) {
		return phrase.Plural(len(files), noun) + " " + verb, nil
	}
}

func (b builtIn) bearsOn(format string) bool {
	return b.formats == "" && format != "picture" || slices.Contains(strings.Fields(b.formats), format)
}

// run reports false if the edit has no file that the check has a bearing on.
func (b builtIn) run(files []item.FileDiff, unread []unreadFile) (check stored.Check, ran bool) {
	var found, left []string
	var looked []item.FileDiff
	for _, f := range unread {
		if b.bearsOn(f.format) {
			left = append(left, f.why)
		}
	}
	for _, f := range files {
		if after := f.Diff.After; after == nil || after.Doc == nil || !b.bearsOn(after.Format) {
			continue
		}
		if f.Diff.Identical {
			looked = append(looked, f)
			continue
		}
		if b.byChanges && f.Diff.Content == nil {
			// With no old version to go by, all that the file holds is new.
			f.Diff = parsers.Compare(nil, f.Diff.After, false, parsers.Options{}).Refine()
			if f.Diff.Content == nil {
				left = append(left, f.Path+" was not looked at: "+f.Diff.Warning)
				continue
			}
		}
		looked, found = append(looked, f), append(found, b.find(f)...)
	}
	covered, more := b.covers(looked)
	return verdict(b.name, covered, found, append(left, more...)), len(looked)+len(left) > 0
}

// verdict fails a check that found something wrong, whether or not it finished.
func verdict(name, covered string, wrong, left []string) stored.Check {
	const most = 3
	check, told := stored.Check{Name: name, Status: stored.CheckFail}, wrong
	switch {
	case len(wrong)+len(left) == 0:
		return stored.Check{Name: name, Status: stored.CheckPass, Detail: covered}
	case len(wrong) == 0:
		check.Status, told = stored.CheckUnfinished, left
	}
	if len(told) > most {
		told = append(told[:most:most], fmt.Sprintf("and %d more", len(told)-most))
	}
	check.Detail = strings.Join(told, "; ")
	return check
}

func eachRecord(file *parsers.File, visit func(doc.Record)) {
	if file == nil {
		return
	}
	if all, err := file.Select(""); err == nil {
		for r := range all.Records {
			visit(r)
		}
	}
}

// newlyHidden fails an edit that leaves more out of sight than was before. A change
// within what was already hidden is flagged, and no more.
func newlyHidden(f item.FileDiff) []string {
	first := ""
	for c := range f.Diff.Changes() {
		if c.Op != doc.OpRemove && (slices.Contains(c.Flags, "hidden") || slices.Contains(c.Flags, "off-slide")) {
			first = place.Name(f.Path, c.Locator)
			break
		}
	}
	if first == "" && f.Diff.Before != nil {
		return nil
	}
	// A cell is hidden whole. A paragraph or a page can gain hidden words beside those that it has.
	concealed := func(file *parsers.File) (records, words int) {
		eachRecord(file, func(r doc.Record) {
			if !withhold.Concealed(r) {
				return
			}
			if records++; !file.HasCells() {
				words += len(strings.Fields(r.Text))
			}
		})
		return records, words
	}
	records, words := concealed(f.Diff.After)
	if oldRecords, oldWords := concealed(f.Diff.Before); records <= oldRecords && words <= oldWords {
		return nil
	}
	return []string{cmp.Or(first, f.Path) + " now has content that a reader would not see"}
}
