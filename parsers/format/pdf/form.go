package pdf

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"docket/parsers/shape/blocks"
)

// A form is a file's fields, loaded when the first is met. No script in it is run.
type form struct {
	*session
	handle references.FPDF_FORMHANDLE
}

func (f *form) open() {
	if f.handle != "" {
		return
	}
	f.handle = must(f.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{Document: f.document, FormFillInfo: structs.FPDF_FORMFILLINFO{
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return enums.FPDF_PAGE_ROTATION_NONE },
		FFI_ExecuteNamedAction: func(string) {},
	}})).FormHandle
}

func (f *form) close() {
	if f.handle != "" {
		_, _ = f.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: f.handle})
	}
}

// field returns a field with its value, or nil for a button, which has none. One that
// the form does not list, as is common in merged files, is read from the page.
func (f *form) field(a references.FPDF_ANNOTATION) *blocks.Block {
	f.open()
	name := cmp.Or(optional(f.FPDFAnnot_GetFormFieldName(&requests.FPDFAnnot_GetFormFieldName{FormHandle: f.handle, Annotation: a})).FormFieldName, f.entry(a, "T"))
	value := cmp.Or(optional(f.FPDFAnnot_GetFormFieldValue(&requests.FPDFAnnot_GetFormFieldValue{FormHandle: f.handle, Annotation: a})).FormFieldValue, f.entry(a, "V"))
	checked := optional(f.FPDFAnnot_IsChecked(&requests.FPDFAnnot_IsChecked{FormHandle: f.handle, Annotation: a})).IsChecked
	stored, id := value, name
	var options []string
	kind := optional(f.FPDFAnnot_GetFormFieldType(&requests.FPDFAnnot_GetFormFieldType{FormHandle: f.handle, Annotation: a})).FormFieldType
	switch kind {
	case enums.FPDF_FORMFIELD_TYPE_PUSHBUTTON:
		return nil
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX:
		value = map[bool]string{false: "☐", true: "☒"}[checked]
	case enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		choice := optional(f.FPDFAnnot_GetFormFieldExportValue(&requests.FPDFAnnot_GetFormFieldExportValue{FormHandle: f.handle, Annotation: a})).Value
		value, id = map[bool]string{false: "○ ", true: "◉ "}[checked]+choice, name+"\x00"+choice
	case enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		var chosen []string
		options, chosen = f.choices(a)
		value = cmp.Or(strings.Join(chosen, ", "), value)
		if kind == enums.FPDF_FORMFIELD_TYPE_LISTBOX { // A list shows them all on the page.
			value += " (from " + strings.Join(options, ", ") + ")"
		}
	}
	b := labelled("form field", cmp.Or(name, "Unnamed field"), value)
	flags := optional(f.FPDFAnnot_GetFormFieldFlags(&requests.FPDFAnnot_GetFormFieldFlags{FormHandle: f.handle, Annotation: a})).Flags
	b.ID = id
	b.Props = []blocks.Prop{
		{Class: blocks.Opaque, Name: "the settings of a form field", IfBoth: true, Value: digest(append(options, strconv.Itoa(int(kind)), strconv.Itoa(int(flags)))...)},
		{Class: blocks.Minor, Name: "the stored value of a form field", Value: stored},
	}
	if optional(f.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a})).Flags&(enums.FPDF_ANNOT_FLAG_HIDDEN|enums.FPDF_ANNOT_FLAG_NOVIEW) != 0 {
		for i := range b.Runs {
			b.Runs[i].Mark.Hidden = blocks.FlagHidden
		}
	}
	return b
}

func (f *form) choices(a references.FPDF_ANNOTATION) (all, chosen []string) {
	for i := range optional(f.FPDFAnnot_GetOptionCount(&requests.FPDFAnnot_GetOptionCount{FormHandle: f.handle, Annotation: a})).OptionCount {
		label := optional(f.FPDFAnnot_GetOptionLabel(&requests.FPDFAnnot_GetOptionLabel{FormHandle: f.handle, Annotation: a, Index: i})).OptionLabel
		all = append(all, label)
		if optional(f.FPDFAnnot_IsOptionSelected(&requests.FPDFAnnot_IsOptionSelected{FormHandle: f.handle, Annotation: a, Index: i})).IsOptionSelected {
			chosen = append(chosen, label)
		}
	}
	return all, chosen
}
