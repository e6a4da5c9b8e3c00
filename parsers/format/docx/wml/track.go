package wml

import (
	"slices"
	"strings"
	"time"
)

// A Tracker writes tracked changes under one name. The ids of what it writes are 0, for the caller to number.
type Tracker struct {
	Author string
	Time   time.Time
}

// IsChange reports whether the element is a tracked change.
func (e *Elem) IsChange() bool {
	return e.Is("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "cellMerge") || e.Name[0] != ':' && strings.HasSuffix(e.Name, "Change")
}

// New returns an element, such as a w:ins, that has the author and the time.
func (t *Tracker) New(name string) *Elem {
	e := New(`<w:%s w:id="0" w:author="%s"/>`, name, t.Author)
	if !t.Time.IsZero() {
		e.Set("w:date", t.Time.UTC().Truncate(time.Minute).Format(time.RFC3339))
	}
	return e
}

// Owns reports whether a change is an insertion of the tracker's own author.
func (t *Tracker) Owns(change *Elem) bool {
	return change.Is("ins") && change.Attr("author") == t.Author
}

// Tracked returns the tracked change that some content of a paragraph is in, or nil.
func (e *Elem) Tracked() *Elem {
	if change := e.Above("ins", "del", "moveFrom", "moveTo", "p"); !change.Is("p") {
		return change
	}
	return nil
}

// Mark tracks all of a table, a row, a paragraph or a run as a w:ins, a w:del, a w:moveFrom or a w:moveTo.
func (t *Tracker) Mark(e *Elem, kind string) {
	switch {
	case e.Is("pPr", "trPr", "tcPr", "tblPr", "sdtPr", "sdtEndPr", "del", "moveFrom"):
		return
	case e.Is("r", ":oMath", ":oMathPara"):
		t.wrap(e, kind)
		return
	case e.Is("p") && e.Child("pPr", "rPr", kind) == nil:
		e.Properties().Properties().Put(t.New(kind))
	case e.Is("tr") && e.Child("trPr", kind) == nil:
		e.Properties().Put(t.New(kind))
	}
	for _, c := range e.List() {
		t.Mark(c, kind)
	}
}

func (t *Tracker) wrap(run *Elem, kind string) {
	if kind == "del" {
		renameText(run, map[string]string{"t": "delText", "instrText": "delInstrText"})
	}
	if i := run.Index(); i > 0 {
		if last := run.Parent.Children[i-1]; last.Fresh && last.Name == kind && last.Attr("author") == t.Author {
			last.Append(run)
			return
		}
	}
	change := t.New(kind)
	run.PutBefore(change)
	change.Append(run)
}

func renameText(within *Elem, names map[string]string) {
	within.Walk(func(e *Elem) bool {
		if name := names[e.Name]; name != "" {
			e.rename(name)
		}
		return !e.Is("txbxContent")
	})
}

// Format changes the properties of a run, a paragraph, its mark, a cell or a table. A nil Tracker does so without tracking it.
func (t *Tracker) Format(owner *Elem, change func(properties *Elem)) {
	own := owner.Properties()
	old := own.Formatting()
	change(own)
	name := own.Name + "Change"
	if t != nil && own.Child(name) == nil && Spelling(old...) != Spelling(own.Formatting()...) && !t.inserted(owner) {
		own.Put(t.New(name).Append(New("<w:%s/>", own.Name).Append(old...)))
	}
	dropIfEmpty(own)
}

// inserted reports whether the tracker's own author inserted something, so that it has no earlier look.
func (t *Tracker) inserted(e *Elem) bool {
	switch e.Name {
	case "r":
		return t.Owns(e.Tracked())
	case "p":
		return t.Owns(e.Child("pPr", "rPr", "ins"))
	case "pPr":
		return t.Owns(e.Child("rPr", "ins"))
	case "tc":
		return t.Owns(e.Above("tr").Child("trPr", "ins"))
	}
	return !slices.ContainsFunc(e.Rows(), func(row *Elem) bool { return !t.Owns(row.Child("trPr", "ins")) })
}

// Settle accepts or rejects every tracked change in an element, and counts them.
func Settle(e *Elem, accept bool) (count int) {
	if e.IsChange() {
		return settleChange(e, accept)
	}
	goes := func(properties *Elem) bool {
		return slices.ContainsFunc(properties.List(), func(c *Elem) bool { return removes(c, accept) })
	}
	if e.Is("tr", "tc") && goes(e.Child(e.PropertiesName())) || e.Is("numPr") && goes(e) {
		e.Discard()
		return 1
	}
	joins := e.Is("p") && goes(e.Child("pPr", "rPr"))
	for _, c := range e.List() {
		if key := c.RangeKey(); strings.HasPrefix(key, "move") || strings.HasPrefix(key, "customXml") {
			c.Remove()
		} else if c.Parent == e {
			count += Settle(c, accept)
		}
	}
	switch {
	case joins:
		joinNext(e)
	case count > 0 && e.Is("hyperlink", "fldSimple", "smartTag", ":oMath", ":oMathPara") && e.Find("r", ":r") == nil:
		e.Discard()
	case count > 0 && len(e.Children) == 0 && e.Is("rPr", "pPr", "trPr", "tcPr"):
		e.Remove()
	}
	return count
}

// removes reports whether settling a change takes away what it marks.
func removes(change *Elem, accept bool) bool {
	return accept && change.Is("del", "moveFrom", "cellDel") || !accept && change.Is("ins", "moveTo", "cellIns")
}

func settleChange(e *Elem, accept bool) int {
	switch parent := e.Parent; {
	case strings.HasSuffix(e.Name, "Change"):
		if e.Remove(); !accept && len(e.Children) > 0 {
			restore(parent, e.Children[0])
		}
	case removes(e, accept):
		e.Discard()
	default:
		for _, c := range e.List() {
			Settle(c, accept)
		}
		if e.Is("del", "moveFrom") {
			renameText(e, map[string]string{"delText": "t", "delInstrText": "instrText"})
		}
		e.Replace(e.List()...)
	}
	return 1
}

// restore gives properties the formatting that a tracked change has kept.
func restore(properties, old *Elem) {
	if orders[properties.Name] != nil && !properties.Is("trPr") {
		properties.SetFormatting(old.Formatting())
		return
	}
	properties.SetFormatting(nil)
	at := 0
	if properties.Is("sectPr") {
		at = len(properties.Children)
	}
	properties.Insert(at, old.Formatting()...)
}

// joinNext takes away a paragraph's mark, so that what is left of it runs on into the next.
func joinNext(p *Elem) {
	next := p.Neighbour(1)
	switch empty := p.Find("r", ":r") == nil; {
	case empty && (next != nil || !p.Needed()):
		p.Discard()
	case next.Is("p"):
		p.Drop("pPr")
		at := 0
		if next.Child("pPr") != nil {
			at = 1
		}
		next.Insert(at, p.List()...)
		p.Discard()
	}
}
