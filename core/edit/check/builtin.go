package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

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
		{"no-new-errors", "xlsx xlsm", flagged("new-error", every)},
		{"nothing-lost", "xlsx xlsm", flagged("content-lost", every)},
		{"no-secrets", "", newSecrets},
		{"no-hidden-content", officeFormats + " pdf ipynb", newlyHidden},
		{"no-macros", officeFormats, flagged("macro", func(c doc.Change) bool { return c.Op != doc.OpRemove })},
	}
}

// run reports false if the edit has no file that the check has a bearing on.
func (b builtIn) run(files []item.FileDiff) (check stored.Check, ran bool) {
	const most = 3
	var found []string
	for _, f := range files {
		after := f.Diff.After
		if after != nil && after.Doc != nil && (b.formats == "" || slices.Contains(strings.Fields(b.formats), after.Format)) {
			if ran = true; !f.Diff.Identical {
				found = append(found, b.find(f)...)
			}
		}
	}
	if len(found) == 0 {
		return stored.Check{Name: b.name, Status: stored.CheckPass}, ran
	}
	if len(found) > most {
		found = append(found[:most], fmt.Sprintf("and %d more", len(found)-most))
	}
	return stored.Check{Name: b.name, Status: stored.CheckFail, Detail: strings.Join(found, "; ")}, true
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
	concealed := func(file *parsers.File) (count int) {
		eachRecord(file, func(r doc.Record) {
			if withhold.Concealed(r) {
				count++
			}
		})
		return count
	}
	if first == "" && f.Diff.Before != nil || concealed(f.Diff.After) <= concealed(f.Diff.Before) {
		return nil
	}
	return []string{cmp.Or(first, f.Path) + " now has content that a reader would not see"}
}

// secretPattern has only forms that their makers publish, so that it seldom cries wolf.
var secretPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?P<private_key>-----BEGIN (?:[A-Z]+ )*PRIVATE KEY)` +
		`|\b(?:(?P<AWS_key>(?:AKIA|ASIA)[A-Z2-7]{16}\b)` +
		`|(?P<GitHub_token>gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60,})` +
		`|(?P<GitLab_token>glpat-[\w-]{20})` +
		`|(?P<Slack_token>xox[abprs]-\d[\w-]{20,})` +
		`|(?P<Stripe_key>[rs]k_live_[A-Za-z0-9]{20,})` +
		`|(?P<Google_key>AIza[\w-]{35})` +
		`|(?P<API_key>sk-(?:ant|proj)-[\w-]{30,}|sk-[A-Za-z0-9]{40,}))`)
})

// secretsIn visits each secret in a file, with its kind and its place.
func secretsIn(file *parsers.File, visit func(secret, kind, locator string)) {
	const shortest = 20
	signs := []string{"PRIVATE KEY", "AKIA", "ASIA", "gh", "github_", "glpat-", "xox", "k_live_", "AIza", "sk-"}
	eachRecord(file, func(r doc.Record) {
		text := r.Text + r.Formula
		if len(text) < shortest || !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) }) {
			return
		}
		for _, match := range secretPattern().FindAllStringSubmatch(text, -1) {
			group := 1 + slices.IndexFunc(match[1:], func(s string) bool { return s != "" })
			if !strings.HasSuffix(match[group], "EXAMPLE") {
				visit(match[group], strings.ReplaceAll(secretPattern().SubexpNames()[group], "_", " "), r.Locator)
			}
		}
	})
}

// newSecrets names a secret's place and kind, and never the secret.
func newSecrets(f item.FileDiff) (found []string) {
	had := sync.OnceValue(func() map[string]int {
		counts := map[string]int{}
		secretsIn(f.Diff.Before, func(secret, _, _ string) { counts[secret]++ })
		return counts
	})
	secretsIn(f.Diff.After, func(secret, kind, locator string) {
		if had()[secret]--; had()[secret] < 0 {
			found = append(found, fmt.Sprintf("%s looks like a secret (%s)", place.Name(f.Path, locator), kind))
		}
	})
	return found
}
