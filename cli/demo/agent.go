package demo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"docket/core"
	"docket/core/edit"
	"docket/core/item"
	"docket/core/read"
	"docket/core/stop"
	"docket/core/stored"
)

// A script is one agent's work on one edit.
type script struct {
	agent, task string
	// work reads, writes, and returns the summary. second is set when the edit was sent back.
	work func(a *agent, second bool) string
}

// An agent gathers an edit as a script works. The first error ends the work.
type agent struct {
	desk *core.Desk
	// earlier is the revision that was sent back, or nil.
	earlier *item.Item
	spec    edit.Spec
	err     error
}

// stage runs the script, as a revision of earlier if that is not nil.
func (s script) stage(desk *core.Desk, earlier *item.Item) (*item.Item, error) {
	desk, err := desk.As(stored.Actor{Name: s.agent, Task: s.task})
	if err != nil {
		return nil, err
	}
	a := &agent{desk: desk.AtRoot(), earlier: earlier}
	summary := s.work(a, earlier != nil)
	a.spec.Summary = summary
	if earlier != nil {
		a.spec.Revises = earlier.ID
		if earlier.Rev > 1 {
			a.spec.Summary += fmt.Sprintf(" (round %d: the script has no other answer)", earlier.Rev+1)
		}
	}
	if a.err != nil {
		return nil, a.err
	}
	it, err := a.desk.Stage(a.spec)
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		// Blocked, or overtaken by a verdict: either way it is the reviewer's move.
		it, _ = stopped.Answer.(*item.Item)
		err = nil
	}
	return it, err
}

func (a *agent) read(place string) *read.Page {
	page, err := a.desk.Files.Read(place, 0, "")
	a.err = cmp.Or(a.err, err)
	if err != nil {
		return &read.Page{}
	}
	return page
}

// cite reads a place as evidence, and returns its text.
func (a *agent) cite(place string) string {
	page := a.read(place)
	a.spec.Cite = append(a.spec.Cite, page.Cite)
	var texts []string
	for _, record := range page.Records {
		texts = append(texts, record.Text)
	}
	return strings.Join(texts, " ")
}

// citeNumber reads a number as evidence.
func (a *agent) citeNumber(place string) float64 {
	n, err := strconv.ParseFloat(strings.ReplaceAll(a.cite(place), ",", ""), 64)
	a.err = cmp.Or(a.err, err)
	return n
}

// base is the version that a change is made to. A script knows only the file as the
// demo began, so a revision keeps its first base: a save since then is a conflict.
func (a *agent) base(path string) string {
	base := a.read(path).Hash
	if a.earlier != nil {
		if i := slices.IndexFunc(a.earlier.Changes, func(f stored.FileChange) bool { return f.Path == path }); i >= 0 {
			base = a.earlier.Changes[i].Before
		}
	}
	return string(base)
}

// change gives an existing file new content.
func (a *agent) change(path string, content []byte) {
	a.spec.Put = append(a.spec.Put, edit.Put{Target: edit.Target{Path: path, Base: a.base(path)}, Base64: &content})
}

// operate changes a file by operations, each given as the fields of a JSON object.
func (a *agent) operate(path string, operations ...string) {
	base := a.base(path)
	for _, fields := range operations {
		a.spec.Ops = append(a.spec.Ops, fmt.Appendf(nil, `{"path":%q,"base":%q,%s}`, path, base, fields))
	}
}

func (a *agent) create(path string, content []byte) {
	a.spec.Put = append(a.spec.Put, edit.Put{Target: edit.Target{Path: path}, Base64: &content})
}
