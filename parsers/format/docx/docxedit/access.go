package docxedit

import (
	"errors"
	"fmt"
	"slices"

	"docket/parsers/doc"
	"docket/parsers/format/docx/wml"
	"docket/parsers/ops"
	"docket/parsers/shape/blocks"
)

// record is that of the place which a block is part of, as the file was opened. What an operation has
// changed since was not withheld, and what one has added is the actor's own.
func (f *file) record(b *blocks.Block) doc.Record {
	if b = b.HomeBlock(); b == nil || b.Kind == blocks.Table {
		return doc.Record{}
	}
	if _, known := f.records[b]; !known {
		if selection, err := f.doc.Select(b.Place.String()); err == nil {
			for f.records[b] = range selection.Records {
				break
			}
		}
	}
	return f.records[b]
}

// check refuses a place if the text of some elements is withheld or, with asides, that of their notes and text boxes.
func (f *file) check(place string, asides bool, elems ...*wml.Elem) error {
	return f.job.Check(place, func(yield func(doc.Record) bool) {
		more := true
		for _, top := range elems {
			top.Walk(func(e *wml.Elem) bool {
				if b := f.blocks[e]; b != nil && e.Is("p") {
					b.Walk(func(c *blocks.Block) bool {
						more = more && (c.Aside && !asides || yield(f.record(c)))
						return more && (asides || !c.Aside)
					})
				}
				return more && !e.Is("p")
			})
		}
	})
}

// protection is what a protected document lets a person do, as Word names that, or "".
func protection(settings *wml.Elem) string {
	lock := settings.Child("documentProtection")
	if slices.Contains([]string{"1", "true", "on"}, lock.Attr("enforcement")) {
		return lock.Attr("edit")
	}
	return ""
}

// allowed refuses what Word would not let a person do in a protected document.
func (f *file) allowed(op ops.Op, protection string) error {
	const remedy = ". Ask its owner to stop the protection in Word"
	switch protection {
	case "trackedChanges":
		if op.Kind == ops.Accept || op.Kind == ops.Reject || f.tracker == nil && op.Kind != ops.Comment {
			return errors.New("the document is protected so that every change is tracked, and none is accepted or rejected" + remedy)
		}
	case "readOnly", "comments":
		if (protection == "readOnly" || op.Kind != ops.Comment) && f.body.Find("permStart") == nil {
			return errors.New("the document is protected against changes" + remedy)
		}
	case "forms":
		partly := slices.ContainsFunc(f.body.Find("formProt"), func(e *wml.Elem) bool { return !e.On() })
		if !partly && op.Kind != ops.Write && op.Kind != ops.Fill && op.Kind != ops.Replace {
			return errors.New("the document is protected as a form, so it takes only write, fill and replace" + remedy)
		}
	}
	return nil
}

var errDeleted = errors.New("a tracked change deletes it, so it must stay as it is until that is accepted or rejected. What is deleted keeps its number until then")

// deleted reports whether a tracked change takes away all of a paragraph, which may be nil.
func deleted(p *wml.Elem) bool {
	return (p.Child("pPr", "rPr", "del") != nil || p.Child("pPr", "rPr", "moveFrom") != nil) && p.Find("r") != nil && p.Wording() == ""
}

// unlocked refuses a change within a content control that is locked against that, or within a row that a tracked change deletes.
func unlocked(e *wml.Elem) error {
	for row := e.Above("tr"); row != nil; row = row.Above("tr") {
		if row.Child("trPr", "del") != nil {
			return errDeleted
		}
	}
	for control := e.Above("sdt"); control != nil; control = control.Above("sdt") {
		lock := control.Child("sdtPr", "lock").Val()
		if lock == "contentLocked" || lock == "sdtContentLocked" {
			return fmt.Errorf("it is in a content control whose content is locked%s", named(control))
		}
		if control.Child("sdtPr", "group") == nil {
			break // A control can be filled in, within a locked one.
		}
	}
	return nil
}

func named(control *wml.Elem) string {
	if alias := control.Child("sdtPr", "alias").Val(); alias != "" {
		return " (" + alias + ")"
	}
	return ""
}
