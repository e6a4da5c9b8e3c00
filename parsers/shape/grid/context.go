package grid

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/prose"
	"docket/parsers/sheet/formula"
)

// TableAt returns the table that a cell is in, or nil.
func (s *Sheet) TableAt(row, col int) *Feature {
	for _, def := range s.Book.Definitions() {
		if def.Sheet == s && def.Table != nil && def.Areas[0].Has(row, col) {
			return def.Feature
		}
	}
	return nil
}

// FormulaContext is what a formula of the sheet can use, in a table or, with nil, outside any.
// A function that is not Excel's own counts as there if the workbook has macros, or if an
// earlier version, which may be the workbook itself, calls it.
func (s *Sheet) FormulaContext(table *Feature, earlier *Book) formula.Context {
	functions := map[string]string{}
	c := formula.Context{Lacks: func(t formula.Token) string {
		scope := t.Scope()
		switch _, err := strconv.Atoi(scope.Book); {
		case scope.Book != "" && (err != nil || !s.Book.has(WhatLink)):
			return "reads the workbook " + scope.Book + ", which this one has no link to"
		case scope.Book != "":
			return ""
		case s.SheetsOf(scope) == nil:
			return "reads the sheet " + strings.Trim(scope.Sheet+":"+scope.Last, ":") + ", which is not there; the sheets are " + prose.Series(s.Book.sheetNames(), 8)
		case t.Kind == formula.Reference, strings.HasPrefix(strings.ToLower(strings.TrimLeft(t.Text, "_")), "xl") && t.Text[0] == '_':
			return "" // With such a prefix, it is an add-in's, another program's, or newer than Docket's list.
		case t.Kind == formula.Function:
			if _, known := functions[t.Text]; !known {
				functions[t.Text] = s.lacksFunction(t, earlier)
			}
			return functions[t.Text]
		}
		return s.lacksName(t)
	}}
	if table != nil {
		c.Table = table.Name
	}
	return c
}

func (b *Book) has(what string) bool {
	return slices.ContainsFunc(b.Features, func(f Feature) bool { return f.What == what })
}

func (s *Sheet) lacksName(t formula.Token) string {
	def, ok := s.LookUp(t)
	name, _, _ := strings.Cut(t.Text, "[")
	if t.Kind == formula.Name {
		if _, isFunction := formula.SignatureOf(strings.ToUpper(name)); !ok && isFunction {
			return "needs a ( right after " + name
		} else if !ok {
			return "uses the name " + name + ", which the workbook does not define"
		}
		return ""
	}
	if !ok || def.Table == nil {
		var tables []string
		for def := range maps.Values(s.Book.Definitions()) {
			if def.Table != nil {
				tables = append(tables, def.Name)
			}
		}
		if slices.Sort(tables); tables == nil {
			return "reads the table " + name + ", and the workbook has no tables"
		}
		return "reads the table " + name + ", which is not there; the workbook has " + prose.Series(tables, 8)
	}
	for _, item := range formula.TableItems(t.Text) {
		if !strings.HasPrefix(item, "#") && def.Table.ColumnIndex(item) < 0 {
			return "reads the column " + item + ", and the table " + def.Name + " has only " + prose.Series(def.Table.Columns, 12)
		}
	}
	return ""
}

func (s *Sheet) lacksFunction(t formula.Token, earlier *Book) string {
	name := formula.FunctionName(t.Text)
	if _, defined := s.LookUp(t); defined || s.Book.has(WhatMacro) || earlier.calls(name) {
		return ""
	}
	problem := "calls " + name + ", which is not one of Excel's functions"
	if near := formula.NearestFunction(name); near != "" {
		problem += "; the nearest is " + near
	}
	return problem
}

// calls reports whether any cell calls a function, and has a result other than an error.
func (b *Book) calls(function string) bool {
	for _, s := range b.Sheets {
		checked := make([]bool, len(s.Formulas))
		for _, c := range s.FormulaCells() {
			if checked[c.Formula] || c.Content.IsError() {
				continue
			}
			checked[c.Formula] = true
			if f := s.Formulas[c.Formula]; strings.Contains(f.Skeleton, function+"(") {
				for t := range formula.Tokens(f.Source()) {
					if t.Kind == formula.Function && formula.FunctionName(t.Text) == function {
						return true
					}
				}
			}
		}
	}
	return false
}
