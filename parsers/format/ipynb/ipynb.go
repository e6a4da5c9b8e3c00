// Package ipynb reads a Jupyter notebook, in format 3 or 4, as blocks.
//
// Each key is taken out of its object as it is read. Whatever is left over is
// accounted for as something that is not compared.
package ipynb

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// Version names this parser in records and caches.
const Version = "ipynb/1"

const (
	unitCell   = "cell"
	partOutput = "output"
	forms      = "cell:4, cell:4-6 or cell:4/output"
)

// ErrNotNotebook is a file that is not a notebook, or is one in a format that is not read.
var ErrNotNotebook = errors.New("the file is not a notebook that Docket reads")

// Parse reads a notebook. The error wraps ErrNotNotebook, charset.ErrBinary or one of doc's.
func Parse(data []byte) (*blocks.Document, error) {
	root, encoding, err := decode(data)
	if err != nil {
		return nil, err
	}
	var own props
	own.add(blocks.Upkeep, "the encoding", encoding.String())
	cells, err := cellsOf(root, &own)
	if err != nil {
		return nil, err
	}
	metadata := root.object("metadata", &own)
	kernel, _ := metadata["kernelspec"].(map[string]any)
	info, _ := metadata["language_info"].(map[string]any)
	language := cmp.Or(asString(info["name"]), asString(kernel["language"]), asString(metadata["language"]), "python")
	if name := asString(kernel["name"]); name != "" {
		own.add(blocks.Reported, "kernel", name)
		delete(kernel, "name")
	}
	if state, ok := metadata["widgets"]; ok {
		own.add(blocks.Opaque, "the saved state of widgets", digest(state))
		delete(metadata, "widgets")
	}
	own.add(blocks.Upkeep, "the notebook's metadata", digest(metadata))
	root.rest(&own)
	source := blocks.Source{
		Units: []blocks.Unit{{Word: unitCell, Noun: "cell"}}, Forms: forms,
		Props: own, Data: data, Part: "the notebook",
	}
	for i, value := range cells {
		cell, ok := value.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("%w: cell %d is not a JSON object", doc.ErrDamaged, i+1)
		}
		source.Blocks = append(source.Blocks, readCell(cell, i+1, language))
	}
	return blocks.New(source), nil
}

func cellsOf(root object, own *props) ([]any, error) {
	major := asString(root["nbformat"])
	own.add(blocks.Upkeep, "the format's version", digest([]any{root.take("nbformat"), root.take("nbformat_minor")}))
	if n, err := strconv.Atoi(major); err == nil && n != 3 && n != 4 {
		return nil, fmt.Errorf("%w: it is in format %d, not 3 or 4", ErrNotNotebook, n)
	}
	if cells, ok := root["cells"].([]any); ok {
		delete(root, "cells")
		return cells, nil
	}
	sheets, ok := root.take("worksheets").([]any)
	if !ok {
		return nil, fmt.Errorf("%w: it is JSON, but has no list of cells", ErrNotNotebook)
	}
	var cells []any
	for _, value := range sheets {
		sheet, ok := value.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("%w: a worksheet is not a JSON object", doc.ErrDamaged)
		}
		cells = append(cells, object(sheet).list("cells", own)...)
		own.add(blocks.Upkeep, "the notebook's metadata", digest(object(sheet).object("metadata", own)))
		object(sheet).rest(own)
	}
	return cells, nil
}

func readCell(cell object, n int, language string) *blocks.Block {
	var own props
	b := &blocks.Block{Kind: blocks.Lines, What: "cell", Place: blocks.Place{Unit: unitCell, N: n}}
	b.ID, b.Title = cell.text("id", &own), cell.text("cell_type", &own)
	if _, ok := cell["source"]; ok {
		b.Text = cell.text("source", &own)
	} else {
		b.Text = cell.text("input", &own)
	}
	switch b.Title {
	case "code":
		b.Language = language
		if spoken := cell.text("language", &own); spoken != "" {
			b.Language = spoken
			own.add(blocks.Upkeep, "cell metadata", spoken)
		}
	case "heading":
		const deepest = 6
		level := cell.text("level", &own)
		depth, err := strconv.Atoi(level)
		if err != nil || depth < 1 || depth > deepest {
			own.add(blocks.Format, blocks.PropHeading, level)
			depth = 1
		}
		b.Title, b.Text = "markdown", strings.Repeat("#", depth)+" "+b.Text
		fallthrough
	case "markdown":
		b.Language = "markdown"
	}
	b.Labels = []string{cmp.Or(b.Title, "no type")}
	own.add(blocks.Reported, blocks.PropType, b.Labels[0])
	own.add(blocks.Upkeep, "cell ids", b.ID)
	own.add(blocks.Upkeep, counts, digest([]any{cell.take("execution_count"), cell.take("prompt_number")}))
	metadata := cell.object("metadata", &own)
	if cellSettings(metadata, &own) {
		b.Labels = append(b.Labels, blocks.FlagHidden)
	}
	own.add(blocks.Upkeep, "cell metadata", digest([]any{metadata, cell.take("collapsed")}))
	b.Children = attachments(cell.object("attachments", &own), &own)
	if outputs := cell.list("outputs", &own); len(outputs) > 0 {
		group := readOutputs(outputs, outputPlace(n))
		if jupyter, _ := metadata["jupyter"].(map[string]any); jupyter["outputs_hidden"] == true || metadata["hide_output"] == true {
			group.LabelHidden()
			group.Props = append(group.Props, blocks.Prop{Name: "hiding of the output", Value: blocks.On, Flag: blocks.FlagHidden})
		}
		b.Children = append(b.Children, group)
	}
	cell.rest(&own)
	b.Props = own
	return b
}

func outputPlace(n int) blocks.Place { return blocks.Place{Unit: unitCell, N: n, Part: partOutput} }

const counts = "execution counts"

// cellSettings takes from a cell's metadata what changes how it is run or whether
// it is seen, and reports whether its source is hidden.
func cellSettings(metadata object, own *props) (hidden bool) {
	for _, tag := range metadata.list("tags", own) {
		own.add(blocks.Reported, "tag", cmp.Or(asString(tag), spell(tag)))
	}
	jupyter, _ := metadata["jupyter"].(map[string]any)
	hidden = jupyter["source_hidden"] == true || metadata["hide_input"] == true
	if hidden {
		*own = append(*own, blocks.Prop{Name: "hiding of the source", Value: blocks.On, Flag: blocks.FlagHidden})
	}
	return hidden
}
