// Package xlsx reads Excel workbooks into grids. Cells and shared texts are
// streamed; every other part is small, and is read as a tree. What the reader
// does not understand it leaves to package account, so that a change there is still told.
package xlsx

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"runtime"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"docket/parsers/doc"
	"docket/parsers/ooxml"
	"docket/parsers/ooxml/account"
	"docket/parsers/ooxml/drawingml"
	"docket/parsers/shape/grid"
)

// Version changes whenever the same file would give other records.
const Version = "xlsx/2"

// A reader reads one file.
type reader struct {
	pkg  *ooxml.Package
	file *account.File
	book *grid.Book
	// err is the first failure in a part without which the cells cannot be read.
	err    error
	styles *styleSheet
	// palette is the theme, and themeColours are those of it that styles name by number.
	palette      drawingml.Palette
	themeColours []color.NRGBA
	// codeNames has the names by which macros know the sheets.
	codeNames []*account.Rest
	// persons names the authors of threaded comments, by id.
	persons map[string]string
	// chartRanges has the hidden names by which charts from Office 2016 know their cells.
	chartRanges map[string]string
	// cellPictures has the pictures that cells refer to by number.
	cellPictures map[int]cellPicture
	// These have what is known of some parts, by name: the id by which a pivot table knows its cache, and of a picture its sum and whether it is opaque.
	pivotCaches, pictures map[string]string
	opaque                map[string]bool
	spent                 atomic.Int64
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
	r := &reader{pkg: pkg, file: account.NewFile(pkg, Rules()), persons: map[string]string{}, cellPictures: map[int]cellPicture{},
		pivotCaches: map[string]string{}, opaque: map[string]bool{}, pictures: map[string]string{}}
	r.book = &grid.Book{Texts: &grid.Texts{}, File: r.file, Missed: missed, RunFonts: map[grid.FontKey]*grid.Font{}}
	main := r.open(pkg.Main())
	r.fail(main.Err)
	r.listSheets(main)
	r.book.Date1904 = main.own.on(main.Root.Child("workbookPr"), "date1904", false)
	if r.err != nil {
		return nil, r.err
	}
	sheets, shared := r.scanAll(main)
	if r.err != nil {
		return nil, r.err
	}
	r.readTheme(main)
	r.readStyles(main)
	r.styles.readRunFonts(shared.fonts)
	main.readPersons()
	main.readChartRanges()
	main.readMetadata()
	for i, sheet := range r.book.Sheets {
		r.readSheet(sheet, sheets[i])
	}
	if r.err != nil {
		return nil, r.err
	}
	main.readWorkbook()
	r.book.Rest = account.Join(main.finish(nil), account.Under("styles", r.styles.rest()), account.Under("texts", account.Join(shared.rest, r.unusedTexts())))
	return r.book, nil
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) listSheets(main *openPart) {
	for entry := range main.members("sheets", "sheet") {
		sheet := &grid.Sheet{Book: r.book, Index: len(r.book.Sheets), Name: ooxml.Unescape(entry.Attr("name")), ID: entry.Attr("sheetId")}
		var known bool
		if sheet.Visibility, known = map[string]grid.Visibility{"visible": grid.Visible, "hidden": grid.Hidden, "veryHidden": grid.VeryHidden}[entry.Attr("state")]; entry.RelID("id") == "" && sheet.Visibility != grid.Visible {
			continue // What is left of an Excel 5 module: a name, and no part.
		} else if known {
			main.own.word(entry, "state", "visible")
		}
		rel, ok := main.Follow(entry.Claim("name").UseRelID("id"))
		switch {
		case !ok || rel.External || !r.pkg.Has(rel.Target):
			r.fail(fmt.Errorf("%w: its sheet %q is listed but not stored", doc.ErrDamaged, sheet.Name))
		case sheet.Name == "" || r.file.Claimed(rel.Target) || len(r.book.Sheets) < 1000 && r.book.Sheet(sheet.Name) != nil:
			r.fail(fmt.Errorf("%w: its sheet %q is listed twice, or has no name", doc.ErrDamaged, sheet.Name))
		}
		r.file.Call(rel.Target, "a sheet")
		sheet.Part, sheet.Chart = rel.Target, rel.Type == "chartsheet"
		main.own.keep(account.Written(traceIDs, rel.Target))
		switch rel.Type {
		case "worksheet", "chartsheet":
		case "xlMacrosheet", "xlIntlMacrosheet":
			sum, _ := r.pkg.ByteSum(rel.Target) // Reading its cells tells of any damage.
			r.book.Features = append(r.book.Features, grid.Feature{What: grid.WhatMacro, Name: sheet.Name, Text: "a sheet of old-style macros", Part: rel.Target,
				Rest: account.Value(content("the code of macros", ""), "code", string(sum[:]))})
		default:
			main.own.keep(account.Value(content("a sheet of another kind, such as a dialog", ""), sheet.Name, rel.Type))
		}
		r.book.Sheets = append(r.book.Sheets, sheet)
	}
	if len(r.book.Sheets) == 0 {
		r.fail(fmt.Errorf("%w: it has no sheets", doc.ErrDamaged))
	}
}

// scanAll streams the shared texts and every sheet's cells, in parallel.
func (r *reader) scanAll(main *openPart) ([]*scannedSheet, *sharedTexts) {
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
	if rel, ok := main.FollowType("sharedStrings"); ok {
		main.own.keep(r.file.With(rel.Target, nil).Rest(nil))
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
		return nil, nil
	}
	r.book.Texts = &shared.texts
	return sheets, shared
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
