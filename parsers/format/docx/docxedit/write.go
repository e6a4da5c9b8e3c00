package docxedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

func (f *file) write(op ops.Op) error {
	p, err := f.find(op.At)
	switch {
	case err != nil:
		return err
	case p.grid != nil:
		return f.writeCells(op, p.grid)
	case op.Kind == ops.Fill:
		return op.NotFor("cells of a table, like table:1!B2:B5")
	case p.unit == unitTable || len(p.elems) > 1 && (op.Short || p.unit != unitPara):
		return fmt.Errorf("%w %q: set one paragraph at a time, like para:12, or cells, like table:1!B2", doc.ErrBadLocator, op.At)
	}
	texts, err := op.Texts()
	if err != nil {
		return err
	}
	if err := f.check(op.At, false, p.elems...); err != nil {
		return err
	}
	if p.unit == unitPara {
		err = f.writeParagraphs(p.elems, texts)
	} else {
		err = f.writeGroup(p.elems[0], texts, op.Short)
	}
	return cannot(op.At, "set", err)
}

func cannot(place, done string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s cannot be %s: %w", place, done, err)
}

// writeParagraphs gives each paragraph a text. Further texts become new paragraphs, and further paragraphs go.
func (f *file) writeParagraphs(paragraphs []*wml.Elem, texts []string) error {
	both := min(len(paragraphs), len(texts))
	for i := range both {
		if texts[i] != "" && deleted(paragraphs[i]) {
			return errDeleted
		}
		if err := f.reword(paragraphs[i], texts[i]); err != nil {
			return err
		}
	}
	if last := paragraphs[both-1]; len(texts) > both {
		added := f.paragraphsLike(last, texts[both:])
		last.PutAfter(added...)
		f.inserted(added...)
		f.reordered()
	}
	return f.remove(paragraphs[both:])
}

// writeGroup writes in a cell, a note, a header or a text box. If that has several paragraphs with text, each takes a line.
// A set neither adds paragraphs nor removes any, since those after it name their places as in the base.
func (f *file) writeGroup(group *wml.Elem, texts []string, short bool) error {
	var all, full []*wml.Elem
	for _, b := range group.Blocks() {
		if b.Is("p") {
			all = append(all, b)
		} else if slices.ContainsFunc(b.Find("p"), func(p *wml.Elem) bool { return p.Wording() != "" }) {
			return errors.New("it holds a table: use replace, or name a paragraph")
		}
	}
	if full = slices.DeleteFunc(slices.Clone(all), func(p *wml.Elem) bool { return p.Wording() == "" }); len(all) == 0 {
		return errForeign
	} else if len(full) == 0 {
		full = all[:1]
	}
	if len(full) > 1 && len(texts) == 1 {
		texts = strings.Split(texts[0], "\n")
	}
	if short && len(texts) != len(full) {
		return fmt.Errorf("it has %s; give a line for each", blocks.Counted(len(full), "paragraph"))
	}
	return f.writeParagraphs(full, texts)
}

func (f *file) writeCells(op ops.Op, g *grid) error {
	if err := g.exists(); err != nil {
		return err
	}
	rows := op.Rows()
	if op.Kind == ops.Fill {
		rows = slices.Repeat([][]ops.Value{slices.Repeat(rows[0], g.right-g.left)}, g.bottom-g.top)
	}
	single := g.bottom-g.top == 1 && g.right-g.left == 1
	for i, values := range rows {
		for k, v := range values {
			row, column := g.top+i, g.left+k
			c, name := g.at(row, column), cellName(row, column)
			covered := c.Elem == nil || c.start < column || c.continues() && row > 0
			switch {
			case !single && (row >= g.bottom || column >= g.right):
				return fmt.Errorf("the values reach past %s: name only the top left cell", op.At)
			case c.Elem == nil && (row >= len(g.rows) || column >= g.width()):
				return fmt.Errorf("the values reach %s, and the table has %s and %s: insert rows or columns first", name, prose.Count(len(g.rows), "row"), prose.Count(g.width(), "column"))
			case covered && (v.Text == "" || op.Kind == ops.Fill && !single):
				continue
			case covered:
				return fmt.Errorf("%s is covered by a merged cell, or its row leaves it out: give null there", name)
			}
			if err := cmp.Or(f.check(op.At, false, c.Elem), noFormula(v)); err != nil {
				return err
			}
			if err := f.writeGroup(c.Elem, []string{v.Text}, op.Short); err != nil {
				return cannot(name, "set", err)
			}
		}
	}
	return nil
}

func noFormula(v ops.Value) error {
	if v.Kind == doc.FormulaValue {
		return errors.New("a table in Word works out no formulas: give the result")
	}
	return nil
}

func (f *file) replace(op ops.Op) error {
	type scope struct {
		unit  string
		start int
		elems []*wml.Elem
	}
	var scopes []scope
	if op.At == "" {
		for _, unit := range append([]string{unitPara}, asideUnits...) {
			// A comment is its author's words.
			if unit != unitComment {
				scopes = append(scopes, scope{unit, 0, f.all(unit)})
			}
		}
	} else if p, err := f.find(op.At); err != nil {
		return err
	} else if p.unit != unitTable {
		scopes = []scope{{p.unit, p.start, p.elems}}
	} else if within, err := p.paragraphs(); err != nil {
		return err
	} else {
		all := f.all(unitPara)
		for _, e := range within {
			scopes = append(scopes, scope{unitPara, slices.Index(all, e), []*wml.Elem{e}})
		}
	}
	matches, err := ops.Matches(f.job, op, func(yield func(found, doc.Record) bool) {
		for _, s := range scopes {
			for i, e := range s.elems {
				if !f.search(e, blocks.Place{Unit: s.unit, N: s.start + i + 1}, op.Find, yield) {
					return
				}
			}
		}
	})
	for i := 0; err == nil && i < len(matches); i++ {
		err = cannot(matches[i].In.place.String(), "changed", f.reword(matches[i].In.paragraph, matches[i].Text))
	}
	return err
}

// A found is a paragraph that may hold what is searched for.
type found struct {
	paragraph *wml.Elem
	place     blocks.Place
}

// search yields the paragraphs of a place that hold a text. Of one that is withheld, it yields that record.
func (f *file) search(e *wml.Elem, at blocks.Place, text string, yield func(found, doc.Record) bool) bool {
	if !e.Is("p") {
		return !slices.ContainsFunc(e.Find("p"), func(p *wml.Elem) bool { return !f.search(p, at, text, yield) })
	}
	if b := f.blocks; f.job.Shown != nil && b[e] != nil && f.job.Withholds(f.record(b[e])) {
		return yield(found{e, at}, f.record(b[e]))
	}
	return !strings.Contains(e.Wording(), text) || yield(found{e, at}, doc.Record{Locator: at.String(), Text: e.Wording()})
}
