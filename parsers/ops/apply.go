package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/prose"
)

// A Version is a file's bytes, with the document that they parse to. Neither may be changed.
type Version struct {
	Data []byte
	Doc  doc.Document
}

// An Editor is all that a format supplies. The zero value changes nothing, and says so.
type Editor struct {
	// Noun names a file of the format in a sentence, as in "a workbook".
	Noun string
	// Cells is set if a string that starts with "=" is a formula, and Tracks if changes can be tracked.
	Cells, Tracks bool

	// Parse and Compare are the format's reader and its shape's comparison.
	Parse   func(data []byte) (doc.Document, error)
	Compare func(before, after doc.Document) doc.Comparison

	// Create returns a new file for a Create, with its Name, and from its Source if it has one.
	Create func(op Op) ([]byte, error)
	// Splicer does every other operation.
	Splicer Splicer
	// Derive finds the steps that lead from one version to another.
	Derive func(d Diff) Edit
	// Scrub returns after without the copies that it keeps, out of sight, of text that only
	// before shows. It is for a whole new content; a Splicer does the same as it saves.
	Scrub func(before, after []byte) ([]byte, error)
}

// A Handler does one kind of operation to an open file.
type Handler[File any] struct {
	// Fields are the optional fields that Do honours, by their names in JSON and parted by spaces, as in
	// "values like extend". An operation with any other is refused. "values" stands for "value" and "text" too.
	Fields string
	Do     func(file File, op Op) error
	// Derived is set for a kind that only Edit.Carry gives, and that an agent is not offered.
	Derived bool
}

// A Splicer applies a list of operations to a file.
type Splicer struct {
	fields  map[Kind]string
	derived map[Kind]bool
	run     func(v Version, list []Op, job Job) ([]byte, error)
}

// Splice makes a Splicer. File is the format's own record of a file and of what has been done to it so far.
// For a list of operations, open is called once, then each one's handler in turn, and then save.
func Splice[File any](open func(v Version, job Job) (File, error), handlers map[Kind]Handler[File], save func(File) ([]byte, error)) Splicer {
	s := Splicer{fields: map[Kind]string{}, derived: map[Kind]bool{}}
	for kind, h := range handlers {
		if s.derived[kind] = h.Derived; !h.Derived {
			s.fields[kind] = strings.Replace(h.Fields, "values", content, 1)
		}
	}
	s.run = func(v Version, list []Op, job Job) ([]byte, error) {
		file, err := open(v, job)
		if err != nil {
			return nil, err
		}
		for _, op := range list {
			if err := handlers[op.Kind].Do(file, op); err != nil {
				return nil, op.Fail(err)
			}
		}
		return save(file)
	}
	return s
}

// ErrUnsupported is an operation, a field or an act that a format does not have.
var ErrUnsupported = errors.New("not supported")

type unsupported string

func (u unsupported) Error() string      { return string(u) }
func (unsupported) Is(target error) bool { return target == ErrUnsupported }

// Does lists the kinds of operation that the format has.
func (e Editor) Does() []string {
	return slices.DeleteFunc(Kinds(), func(kind string) bool {
		_, has := e.Splicer.fields[Kind(kind)]
		return !has && (Kind(kind) != Create || e.Create == nil)
	})
}

// admit refuses an operation that the format would not do in full.
func (e Editor) admit(op Op) error {
	fields, has := e.Splicer.fields[op.Kind]
	if op.Number == 0 && !op.Short && (has || e.Splicer.derived[op.Kind]) {
		return nil // The format derived it.
	}
	if op.Kind == Create {
		fields, has = "from name", e.Create != nil
	}
	if !has {
		does := e.Does()
		if len(does) == 0 {
			return unsupported("Docket has no operations for " + e.Noun)
		}
		return unsupported(fmt.Sprintf("Docket has no %s for %s; it has %s", op.Kind, e.Noun, prose.Series(does, len(does))))
	}
	entry, _ := entryOf(op.Kind)
	for _, name := range op.given(entry.takes) {
		if !slices.Contains(strings.Fields(fields), name) {
			return unsupported(fmt.Sprintf("%s takes no %q in %s: leave that out", op.Kind, name, e.Noun))
		}
	}
	return nil
}

// Apply does operations in order, each on the result of those before it. For a list that starts
// with a Create, v is the zero Version. If one fails there is no result, and the error is an *Error.
func (e Editor) Apply(v Version, list []Op, job Job) (data []byte, err error) {
	defer recovered(&err)
	if list, err = e.prepare(list, job); err != nil || len(list) == 0 {
		return v.Data, err
	}
	if list[0].Kind == Create {
		if v.Data, err = e.Create(list[0]); err == nil {
			if v, err = e.version(v.Data); err != nil && list[0].Source != nil {
				err = fmt.Errorf("%s cannot be made from %s: %w", e.Noun, list[0].Source.Path, err)
			}
		}
		if err != nil || len(list) == 1 {
			return v.Data, list[0].Fail(err)
		}
		list = list[1:]
	}
	if data, err = e.Splicer.run(v, list, job); err != nil || job.Shown == nil {
		return data, err
	}
	after, err := e.Parse(data)
	if err == nil {
		err = job.checkKept(v.Doc, after)
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// prepare admits each operation, and gives it what follows from the job and the format.
func (e Editor) prepare(given []Op, job Job) ([]Op, error) {
	list, set := slices.Clone(given), map[string]bool{}
	for i := range list {
		op := &list[i]
		if entry, _ := entryOf(op.Kind); e.Tracks && op.Tracked == nil && strings.HasSuffix(entry.takes, "tracked") {
			op.Tracked = job.Tracked
		}
		switch err := e.admit(*op); {
		case err != nil:
			return nil, op.Fail(err)
		case op.Kind == Create && i > 0:
			return nil, op.Fail(errors.New("the file is there already: create must be its first operation"))
		case op.Short && set[strings.ToLower(op.At)]:
			return nil, op.Fail(fmt.Errorf("%s is set twice", op.At))
		case op.Short:
			set[strings.ToLower(op.At)] = true
		}
		if e.Cells {
			op.readInSheet()
		}
	}
	return list, nil
}

func (op *Op) readInSheet() {
	if op.Value != nil {
		op.Value = new(op.Value.inSheet())
	}
	op.Values = slices.Clone(op.Values)
	for i, row := range op.Values {
		op.Values[i] = make([]Value, len(row))
		for k, v := range row {
			op.Values[i][k] = v.inSheet()
		}
	}
}

func (e Editor) version(data []byte) (Version, error) {
	parsed, err := e.Parse(data)
	if err != nil {
		return Version{}, err
	}
	return Version{data, parsed}, nil
}

// recovered turns a fault in a format's code into an error, since it runs on files that nobody vouches for.
func recovered(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("the editor failed on this file (%v)", r)
	}
}
