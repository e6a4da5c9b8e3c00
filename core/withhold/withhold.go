// Package withhold applies a read policy to files and diffs. What it returns holds
// no reference to what was taken out, so no later step can show that.
package withhold

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"

	"docket/core/config"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/hidden"
)

// Denied stands, among the kinds of thing withheld, for the whole of a file.
const Denied = "denied"

// Mark stands in place of a text that is withheld.
const Mark = "[withheld]"

// A Policy says what an agent may not see. The zero value hides nothing.
type Policy struct {
	Read config.Read
	// NoResults also hides what formulas give.
	NoResults bool
}

// Strictest is the policy that hides all that any could.
func Strictest() Policy {
	return Policy{Read: config.Read{
		Deny: []config.Glob{"**"}, Withhold: []string{config.Hidden, config.Metadata, config.Embedded}, Redact: []string{config.Email, config.Phone, config.Card},
	}}
}

// Active reports whether the settings ask for anything to be hidden.
func (p Policy) Active() bool { return len(p.Read.Deny) > 0 || p.FiltersContent() }

// FiltersContent reports whether it looks inside files.
func (p Policy) FiltersContent() bool { return len(p.Read.Withhold)+len(p.Read.Redact) > 0 }

// ListsAsDenied reports whether the settings name a path as one to keep from agents altogether.
func (p Policy) ListsAsDenied(path string) bool {
	return path != "" && config.AnyMatches(p.Read.Deny, path)
}

// Concealed reports whether a person would not see a record at a glance.
func Concealed(r doc.Record) bool {
	return slices.Contains(r.Labels, hidden.Label) || slices.Contains(r.Labels, "off-slide")
}

func (p Policy) hides(r doc.Record) bool {
	return len(r.Labels) > 0 && Concealed(r) && slices.Contains(p.Read.Withhold, config.Hidden)
}

// Inspect returns the kinds of thing that the policy takes out of a file. One that
// cannot be looked into is taken to hold them all.
func (p Policy) Inspect(file *parsers.File, data []byte) []string {
	all, err := file.Select("")
	if file.Doc == nil || err != nil {
		return slices.Concat(p.Read.Withhold, p.Read.Redact)
	}
	found := kindsInPackage(file.Format, data)
	note := func(kind string) { found[kind] = true }
	for r := range all.Records {
		if p.hides(r) {
			found[config.Hidden] = true
		}
		for _, text := range append([]string{r.Text, r.Raw, r.Formula}, r.Labels...) {
			p.redact(text, note)
		}
	}
	if len(p.Read.Redact) > 0 {
		p.findInMarkup(file.Format, data, note)
	}
	if len(p.Read.Redact) > 0 && parsers.EncodingIn(file.Parser) != "" {
		// The settings may name the wrong encoding, and whoever has the bytes need not follow them.
		for line := range bytes.Lines(data) {
			p.redact(string(line), note)
		}
	}
	return slices.DeleteFunc(slices.Concat(p.Read.Withhold, p.Read.Redact), func(kind string) bool { return !found[kind] })
}

// kindsInPackage says whether a file's bytes carry metadata or embedded files, which have no records.
func kindsInPackage(format string, data []byte) map[string]bool {
	switch format {
	case "text", "csv", "tsv":
		return map[string]bool{}
	case "picture":
		return map[string]bool{config.Metadata: true}
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		// A PDF can hold an attachment in a compressed stream, where no search of its bytes finds it.
		return map[string]bool{config.Metadata: true, config.Embedded: format == "pdf" || bytes.Contains(data, []byte(`"attachments"`))}
	}
	found := map[string]bool{}
	for _, part := range archive.File {
		for kind, signs := range map[string][]string{
			config.Metadata: {"docprops/", "customxml/", "persons/", "people.xml", "authors.xml"},
			config.Embedded: {"embeddings/", "vbaproject", "activex/", "pivotcacherecords", "externallinks/", "model/"},
		} {
			found[kind] = found[kind] || slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(strings.ToLower(part.Name), sign) })
		}
	}
	return found
}

// File returns the view of a file that an agent gets.
func (p Policy) File(file *parsers.File) *parsers.File {
	if file == nil || file.Doc == nil || !p.FiltersContent() {
		return file
	}
	filtered := *file
	filtered.Doc = document{p, file.Doc}
	return &filtered
}

type document struct {
	policy Policy
	whole  doc.Document
}

func (d document) Select(locator string) (doc.Selection, error) {
	selection, err := d.whole.Select(locator)
	if err != nil {
		return selection, err
	}
	records := selection.Records
	selection.Records = func(yield func(doc.Record) bool) {
		for r := range records {
			if r, visible := d.policy.Record(r); visible && !yield(r) {
				return
			}
		}
	}
	return selection, nil
}

// Record returns a record as an agent gets it, or false if it does not.
func (p Policy) Record(r doc.Record) (doc.Record, bool) {
	if p.hides(r) {
		return doc.Record{}, false
	}
	if p.NoResults && r.Formula != "" {
		r.Text, r.Raw, r.Labels = Mark, "", nil
	}
	r.Text, r.Raw, r.Formula = p.Redact(r.Text), p.Redact(r.Raw), p.Redact(r.Formula)
	if len(p.Read.Redact) > 0 {
		// A label may name an author, or quote a tracked change.
		r.Labels = slices.Clone(r.Labels)
		for i, label := range r.Labels {
			r.Labels[i] = p.Redact(label)
		}
	}
	return r, true
}

// HidesAccountOf reports whether an error is about a missing place, and must not say what the file does hold.
func (p Policy) HidesAccountOf(err error) bool {
	return errors.Is(err, doc.ErrNoPlace) && slices.Contains(p.Read.Withhold, config.Hidden)
}

// Words says a list of kinds for a person.
func Words(kinds []string) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = map[string]string{
			Denied: "the whole file", config.Hidden: "hidden content", config.Metadata: "metadata", config.Embedded: "embedded files",
			config.Email: "email addresses", config.Phone: "phone numbers", config.Card: "card numbers",
		}[kind]
	}
	return strings.Join(words, ", ")
}
