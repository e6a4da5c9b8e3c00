package ipynb

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/blocks"
	"docket/parsers/shape/blocks/blockdiff"
)

// Editor changes a notebook's cells, and keeps the rest of its JSON as it is written.
func Editor() ops.Editor {
	return ops.Editor{
		Noun:  "a notebook",
		Parse: func(data []byte) (doc.Document, error) { return Parse(data) },
		Compare: func(before, after doc.Document) doc.Comparison {
			return blockdiff.Compare(before.(*blocks.Document), after.(*blocks.Document))
		},
		Create: create,
		Splicer: ops.Splice(open, map[ops.Kind]ops.Handler[*file]{
			ops.Write:   {Fields: "values", Do: (*file).write},
			ops.Replace: {Fields: "at all", Do: (*file).replace},
			ops.Insert:  {Fields: "values what like", Do: (*file).insert},
			ops.Delete:  {Do: (*file).delete},
			ops.Move:    {Do: (*file).move},
			ops.Format:  {Fields: "hidden", Do: (*file).hide},
		}, (*file).save),
		Derive: derive,
	}
}

func create(op ops.Op) ([]byte, error) {
	if op.Name != "" {
		return nil, errors.New(`only a workbook takes "name", for its sheet`)
	} else if op.Source != nil {
		return op.Source.Data, nil
	}
	return []byte(layout{"\n", " "}.spaced(`{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}`, 0) + "\n"), nil
}

// A file is a notebook as operations change it.
type file struct {
	*jsonFile
	job      ops.Job
	document doc.Document
	order    *order.List[*cell]
	// made counts the new cells.
	made int
}

// A cell is one as it is written, with its text.
type cell struct {
	json, source string
	// from is its index in the file as it was opened, or order.None.
	from int
}

func open(v ops.Version, job ops.Job) (*file, error) {
	n, err := jsonFileOf(v.Data)
	if err != nil {
		return nil, err
	}
	f := &file{jsonFile: n, job: job, document: v.Doc, order: order.NewList[*cell](0)}
	for i, b := range v.Doc.(*blocks.Document).Blocks() {
		f.order.Replace(i, i, &cell{n.cells[i], b.Text, i})
	}
	return f, nil
}

func (f *file) save() ([]byte, error) {
	var cells []string
	for _, run := range f.order.Each(0, f.order.Len()) {
		cells = append(cells, run.Item.json)
	}
	return f.bytes(cells), nil
}

func locatorOf(i int) string { return blocks.Place{Unit: unitCell, N: i + 1}.String() }

// A place is the cells from start up to end, or the output of one.
type place struct {
	start, end int
	output     bool
}

func parsePlace(locator string) (place, error) {
	rest, isCell := strings.CutPrefix(strings.ToLower(locator), unitCell+":")
	rest, output := strings.CutSuffix(rest, "/"+partOutput)
	from, to, isRange := strings.Cut(rest, "-")
	first, err := strconv.ParseUint(from, 10, 31)
	last, failure := first, error(nil)
	if isRange {
		last, failure = strconv.ParseUint(strings.TrimPrefix(to, unitCell+":"), 10, 31)
	}
	if !isCell || cmp.Or(err, failure) != nil || first < 1 || last < first || output && isRange {
		return place{}, doc.BadLocator(locator, forms)
	}
	return place{int(first) - 1, int(last), output}, nil
}

func (f *file) extent() string { return "the file has " + blocks.Counted(f.order.Len(), "cell") }

func (f *file) existing(locator string) (place, error) {
	p, err := parsePlace(locator)
	if err == nil && p.end > f.order.Len() {
		err = doc.NoPlace(locator, f.extent())
	}
	return p, err
}

// records are those that a cell had when the file was opened: of its source, then of its output.
func (f *file) records(c *cell) iter.Seq[doc.Record] {
	selection, err := f.document.Select(locatorOf(c.from))
	if err != nil {
		return slices.Values([]doc.Record{})
	}
	return selection.Records
}

// changeable is existing for a place that has nothing withheld. With sourceOnly its outputs do not count.
func (f *file) changeable(op ops.Op, sourceOnly bool) (place, error) {
	p, err := f.existing(op.At)
	if err != nil {
		return p, err
	} else if p.output && op.Kind != ops.Delete {
		return p, op.NotFor("a cell, like " + locatorOf(p.start) + ". An output comes only from running it, and can only be deleted")
	}
	return p, f.job.Check(op.At, func(yield func(doc.Record) bool) {
		for _, run := range f.order.Each(p.start, p.end) {
			for r := range f.records(run.Item) {
				if isOutput := strings.HasSuffix(r.Locator, partOutput); (isOutput && !sourceOnly || !isOutput && !p.output) && !yield(r) {
					return
				}
			}
		}
	})
}

func (f *file) setSource(c *cell, text string) {
	c.json, c.source = f.withSource(c.json, text), text
}

func (f *file) write(op ops.Op) error {
	if op.Copy != nil && op.At == "" {
		f.root = string(op.Copy.Data)
		return nil
	}
	p, err := f.changeable(op, true)
	if err != nil {
		return err
	} else if p.end > p.start+1 {
		return op.NotFor("one cell, like " + locatorOf(p.start))
	}
	c := f.order.At(p.start).Item
	if op.Copy != nil {
		c.json = string(op.Copy.Data)
		return nil
	}
	lines, err := op.Texts()
	if err == nil {
		f.setSource(c, strings.ReplaceAll(strings.Join(lines, "\n"), "\r\n", "\n"))
	}
	return err
}

// replace looks in the cells' sources, and not in their outputs.
func (f *file) replace(op ops.Op) (err error) {
	p := place{end: f.order.Len()}
	if op.At != "" {
		if p, err = f.existing(op.At); err != nil {
			return err
		} else if p.output {
			return op.NotFor("cells, like " + locatorOf(p.start))
		}
	}
	matches, err := ops.Matches(f.job, op, func(yield func(*cell, doc.Record) bool) {
		for at, run := range f.order.Each(p.start, p.end) {
			if !strings.Contains(run.Item.source, op.Find) {
				continue
			}
			r := doc.Record{Locator: locatorOf(at), Text: run.Item.source}
			for first := range f.records(run.Item) {
				r.Labels = first.Labels
				break
			}
			if !yield(run.Item, r) {
				return
			}
		}
	})
	for _, m := range matches {
		f.setSource(m.In, m.Text)
	}
	return err
}

func (f *file) insert(op ops.Op) error {
	p, err := parsePlace(op.At)
	texts, failure := op.Texts()
	switch {
	case cmp.Or(err, failure) != nil:
		return cmp.Or(err, failure)
	case p.output || p.end > p.start+1 && p.end-p.start != len(texts):
		return op.NotFor("the place of the first new cell, like " + locatorOf(p.start) + ", and a text for each")
	case p.start > f.order.Len():
		return doc.NoPlace(op.At, f.extent()+"; to add one after that, insert at "+locatorOf(f.order.Len()))
	case op.Copy != nil:
		f.order.Replace(p.start, p.start, &cell{json: string(op.Copy.Data), from: order.None})
		return nil
	case texts == nil:
		texts = []string{""}
	}
	kind, err := f.typeOf(op, p.start)
	for i := 0; err == nil && i < len(texts); i++ {
		f.order.Replace(p.start+i, p.start+i, f.newCell(kind, strings.ReplaceAll(texts[i], "\r\n", "\n")))
	}
	return err
}

// typeOf is that of a new cell: the one asked for, or that of the cell it is like.
func (f *file) typeOf(op ops.Op, at int) (string, error) {
	like := place{start: at - 1}
	switch {
	case op.What == ops.WhatCode, op.What == ops.WhatMarkdown:
		return op.What, nil
	case op.What != "":
		return "", fmt.Errorf(`a notebook's cell is "code" or "markdown", not %q`, op.What)
	case op.Like != "":
		var err error
		if like, err = f.existing(op.Like); err != nil {
			return "", err
		}
	case at == 0:
		return ops.WhatCode, nil
	}
	if kind := strings.Trim(member(f.order.At(like.start).Item.json, "cell_type"), `"`); kind == ops.WhatMarkdown || kind == "raw" {
		return kind, nil
	}
	return ops.WhatCode, nil
}

func (f *file) newCell(kind, text string) *cell {
	c := &cell{json: f.spaced(`{"cell_type":"`+kind+`","metadata":{}}`, cellDepth), from: order.None}
	if kind == ops.WhatCode {
		f.clearOutput(c)
	}
	// Cells have ids from format 4.5 on. This one is the same on a retry, and unlike any other.
	if minor, _ := strconv.Atoi(member(f.root, "nbformat_minor")); minor >= 5 {
		var id string
		for id == "" || strings.Contains(f.list, id) {
			f.made++
			sum := doc.SumOf(fmt.Sprint(f.made, text))
			id = fmt.Sprintf(`"%x"`, sum[:4])
		}
		c.json = f.with(c.json, cellDepth, "id", id)
	}
	f.setSource(c, text)
	return c
}

func (f *file) clearOutput(c *cell) {
	c.json = f.with(f.with(c.json, cellDepth, "outputs", "[]"), cellDepth, "execution_count", "null")
}

func (f *file) delete(op ops.Op) error {
	p, err := f.changeable(op, false)
	switch {
	case err != nil:
	case !p.output:
		f.order.Replace(p.start, p.end)
	case spansOf(member(f.order.At(p.start).Item.json, "outputs")) == nil:
		err = doc.NoPlace(op.At, fmt.Sprintf("cell %d has no output", p.end))
	default:
		f.clearOutput(f.order.At(p.start).Item)
	}
	return err
}

func (f *file) move(op ops.Op) error {
	p, err := f.changeable(op, false)
	to, failure := parsePlace(op.To)
	if err = cmp.Or(err, failure); err != nil {
		return err
	} else if last := f.order.Len() - (p.end - p.start); to.start > last {
		return doc.NoPlace(op.To, `"to" is where the cells start once they are moved, which for the end of the notebook is `+locatorOf(last))
	}
	f.order.Move(p.start, p.end, to.start)
	return nil
}

// hide collapses cells' sources as JupyterLab does, or shows them again.
func (f *file) hide(op ops.Op) error {
	p, err := f.changeable(op, true)
	if err != nil {
		return err
	}
	object := func(text string) string {
		return map[bool]string{true: text, false: "{}"}[strings.HasPrefix(text, "{")]
	}
	for _, run := range f.order.Each(p.start, p.end) {
		metadata := object(member(run.Item.json, "metadata"))
		jupyter := f.with(object(member(metadata, "jupyter")), cellDepth+2, "source_hidden", map[bool]string{true: "true"}[*op.Hidden])
		if spansOf(jupyter) == nil {
			jupyter = ""
		}
		if metadata = f.with(metadata, cellDepth+1, "jupyter", jupyter); !*op.Hidden {
			metadata = f.with(metadata, cellDepth+1, "hide_input", "")
		}
		run.Item.json = f.with(run.Item.json, cellDepth, "metadata", metadata)
	}
	return nil
}
