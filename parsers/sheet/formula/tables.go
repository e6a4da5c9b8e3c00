package formula

import (
	"slices"
	"strings"
)

// tableReference spells a reference such as [@Amount] as a file does: Sales[[#This Row],[Amount]].
func (s *storer) tableReference(n *Node) {
	table, inner, _ := strings.Cut(n.Token.Text, "[")
	inner = strings.TrimSuffix(inner, "]")
	if table == "" && s.Table == "" {
		s.fail(n, "has "+n.Token.Text+" outside a table: put the table's name before it. A link to another workbook cannot be made here")
		return
	}
	if table == "" {
		table = s.Table
	}
	if columns, thisRow := strings.CutPrefix(inner, "@"); thisRow && columns == "" {
		inner = "#This Row"
	} else if thisRow && columns[0] == '[' {
		inner = "[#This Row]," + columns
	} else if thisRow {
		inner = "[#This Row],[" + columns + "]"
	}
	// A column may stand bare after the parts of a table.
	if at := strings.LastIndex(inner, "],") + len("],"); strings.HasPrefix(inner, "[#") && at > 1 && !strings.ContainsAny(inner[at:], "[]") {
		inner = inner[:at] + "[" + strings.ReplaceAll(strings.TrimSpace(inner[at:]), ":", "]:[") + "]"
	}
	if !validTableItems(inner) {
		s.fail(n, "needs a table's cells as "+table+"[Column], "+table+"[@Column], "+table+"[[First]:[Last]] or "+table+"[[#Totals],[Column]]")
	}
	stored := *n
	stored.Token.Text = table + "[" + inner + "]"
	s.require(&stored)
	s.edits = append(s.edits, textEdit{n.End - len(n.Token.Text), n.End, stored.Token.Text})
	if strings.Contains(n.Token.Text, "[@") {
		s.needs(n.Token.Text, stored.Token.Text)
	}
}

// validTableItems takes what is between the outer brackets: parts of the table, and then a column or a run of them.
func validTableItems(inner string) bool {
	if !strings.HasPrefix(strings.TrimSpace(inner), "[") {
		inner = "[" + inner + "]"
	}
	// In the shape, each column is a "c".
	shape := ""
	for inner = strings.TrimSpace(inner); inner != ""; inner = strings.TrimSpace(inner) {
		n := 1
		if inner[0] == '[' {
			n = bracketLength(inner)
		}
		if item := strings.ToLower(inner[:n]); n == 1 || item[1] == '#' {
			shape += item
		} else {
			shape += "c"
		}
		inner = inner[n:]
	}
	parts := strings.TrimSuffix(strings.TrimSuffix(","+shape, ",c:c"), ",c")
	return slices.Contains([]string{"", ",[#all]", ",[#data]", ",[#headers]", ",[#totals]", ",[#this row]", ",[#headers],[#data]", ",[#data],[#totals]"}, parts)
}
