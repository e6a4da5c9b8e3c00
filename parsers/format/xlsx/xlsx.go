// Package xlsx reads Excel workbooks into grids. Cells and shared texts are
// streamed; every other part is small, and is read as a tree. What the reader
// does not understand it sums up, so that a change there is still noticed.
package xlsx

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/shape/grid"
)

// Version changes whenever the same file would give other records.
const Version = "xlsx/1"

// A reader reads one file.
type reader struct {
	pkg  *ooxml.Package
	book *grid.Book
	// err is the first failure. After it, parts read as empty.
	err error
	// used are the parts that something accounts for, and sums what some of them hold.
	used map[string]bool
	sums map[string]doc.Sum
	// dxfs sum up the styles that conditional formats give.
	dxfs []doc.Sum
	// persons names the authors of threaded comments, by id.
	persons map[string]string
	// chartRanges has the hidden names by which charts from Office 2016 know their cells.
	chartRanges map[string]string
	spent       atomic.Int64
}

type sharedTexts struct {
	texts     grid.Texts
	unreadSum uint64
}

var (
	sheetMemo memo[scannedSheet]
	textsMemo memo[sharedTexts]
)

// Parse reads an .xlsx file, or one of its kin such as .xlsm. The error wraps one
// of the sentinels of packages doc and ooxml.
func Parse(data []byte) (*grid.Book, error) {
	pkg, err := ooxml.Open(data, ooxml.Workbook)
	if err != nil {
		return nil, err
	}
	r := &reader{pkg: pkg, used: map[string]bool{}, sums: map[string]doc.Sum{}, persons: map[string]string{}}
	r.book = &grid.Book{Texts: &grid.Texts{}, Parts: ooxml.Side{Package: pkg, Compared: r.used}}
	main := r.open(pkg.Main())
	r.sums[main.part] = doc.SumOf("workbook")
	r.listSheets(main)
	r.book.Date1904 = main.root.Child("workbookPr").Bool("date1904")
	if r.err != nil {
		return nil, r.err
	}
	sheets := r.scanAll(main)
	if r.err != nil {
		return nil, r.err
	}
	r.readStyles(main)
	r.readPersons(main)
	r.readChartRanges(main)
	for i, sheet := range r.book.Sheets {
		r.readSheet(sheet, sheets[i])
	}
	r.readWorkbook(main)
	if r.err != nil {
		return nil, r.err
	}
	return r.book, nil
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) listSheets(main *openPart) {
	for entry := range take(main.root, "sheets").All("sheet") {
		sheet := &grid.Sheet{Book: r.book, Index: len(r.book.Sheets), Name: ooxml.Unescape(entry.Attr("name")), ID: entry.Attr("sheetId")}
		sheet.Visibility = map[string]grid.Visibility{"hidden": grid.Hidden, "veryHidden": grid.VeryHidden}[entry.Attr("state")]
		rel, ok := main.follow(entry.RelID("id"))
		switch _, taken := r.sums[rel.Target]; {
		case entry.RelID("id") == "" && sheet.Visibility != grid.Visible:
			continue // What is left of an Excel 5 module: a name, and no part.
		case !ok || rel.External || !r.pkg.Has(rel.Target):
			r.fail(fmt.Errorf("%w: its sheet %q is listed but not stored", doc.ErrDamaged, sheet.Name))
		case sheet.Name == "" || taken || len(r.book.Sheets) < 1000 && r.book.Sheet(sheet.Name) != nil:
			r.fail(fmt.Errorf("%w: its sheet %q is listed twice, or has no name", doc.ErrDamaged, sheet.Name))
		}
		sheet.Part, sheet.Chart, r.sums[rel.Target] = rel.Target, rel.Type == "chartsheet", doc.SumOf("sheet")
		if rel.Type == "xlMacrosheet" || rel.Type == "xlIntlMacrosheet" {
			sum, _ := r.pkg.ByteSum(rel.Target)
			r.book.Features = append(r.book.Features, grid.Feature{What: grid.WhatMacro, Name: sheet.Name, Text: "a sheet of old-style macros", Rest: sum, Part: rel.Target})
		}
		r.book.Sheets = append(r.book.Sheets, sheet)
	}
	if len(r.book.Sheets) == 0 {
		r.fail(fmt.Errorf("%w: it has no sheets", doc.ErrDamaged))
	}
}

// scanAll streams the shared texts and every sheet's cells, in parallel.
func (r *reader) scanAll(main *openPart) []*scannedSheet {
	sheets, errs := make([]*scannedSheet, len(r.book.Sheets)), make([]error, len(r.book.Sheets)+1)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	// Each part has a slot for its error, so that a file always fails with the same one.
	start := func(slot *error, part string, work func() error) {
		group.Go(func() error {
			defer func() {
				if p := recover(); p != nil {
					*slot = fmt.Errorf("the reader failed on its part %s (%v)", part, p)
				}
			}()
			if err := work(); err != nil {
				*slot = fmt.Errorf("%w, in its part %s", err, part)
			}
			return nil
		})
	}
	shared := &sharedTexts{}
	if rel, ok := main.followType("sharedStrings"); ok && r.pkg.Has(rel.Target) {
		r.used[rel.Target] = true
		start(&errs[len(sheets)], rel.Target, func() (err error) {
			shared, _, err = textsMemo.get(r.pkg, rel.Target, "", func() (*sharedTexts, error) { return stream(r.pkg, rel.Target, scanTexts) })
			return err
		})
	}
	for i, sheet := range r.book.Sheets {
		start(&errs[i], sheet.Part, func() (err error) {
			sheets[i], err = r.scan(sheet.Part)
			return err
		})
	}
	_ = group.Wait()
	r.fail(cmp.Or(errs...))
	if r.err != nil {
		return nil
	}
	r.book.Texts = &shared.texts
	if shared.unreadSum != 0 {
		r.book.Features = append(r.book.Features, unreadData("extra data on texts", main.part, shared.unreadSum))
	}
	return sheets
}

func (r *reader) scan(part string) (*scannedSheet, error) {
	sheet, reused, err := sheetMemo.get(r.pkg, part, strconv.FormatBool(r.book.Date1904), func() (*scannedSheet, error) {
		return stream(r.pkg, part, func(from io.Reader, size int64) (*scannedSheet, error) {
			return scanSheet(from, size, r.book.Date1904, &r.spent)
		})
	})
	if reused && r.spent.Add(sheet.cellCount) > doc.MaxCells {
		return nil, errTooManyCells()
	}
	return sheet, err
}

func stream[T any](pkg *ooxml.Package, part string, scan func(from io.Reader, size int64) (*T, error)) (*T, error) {
	from, err := pkg.Reader(part)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	return scan(from, pkg.Size(part))
}

func scanTexts(from io.Reader, size int64) (*sharedTexts, error) {
	s, out := newScanner(from, size), &sharedTexts{}
	var text []byte
	s.child()
	for s.err == nil {
		if out.texts.Len() > doc.MaxCells {
			return nil, errTooManyCells()
		}
		if rest := s.window[s.at:]; !s.closing && has(rest, 0, "<si><t>") {
			if plain, end, ok := textAt(rest, len("<si><t>"), "</t></si>"); ok {
				out.texts.Add(unescape(plain), 0)
				s.at += end
				continue
			}
		}
		t, ok := s.child()
		if !ok {
			break
		}
		if string(t.name) != "si" {
			s.unreadSum += s.skip(t)
			continue
		}
		var look uint64
		text, look = s.richText(text[:0])
		out.texts.Add(text, look)
	}
	s.child() // To the end, where the checksum is.
	out.unreadSum = s.unreadSum
	return out, s.err
}

func unreadData(name, part string, sum uint64) grid.Feature {
	return grid.Feature{What: grid.WhatRest, Name: name, Part: part, Rest: doc.SumOf(strconv.FormatUint(sum, 16)), Hidden: true}
}
