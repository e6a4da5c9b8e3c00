package access

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"docket/core/place"
	"docket/core/stop"
	"docket/parsers"
	"docket/parsers/doc"
)

// Apply takes out of an answer all that the actor may not see. It changes the answer
// in place, so that must be a pointer. Applying it twice is the same as once.
//
// The types that quote files have rules of their own, in rules.go. Every other text is
// redacted, whatever holds it, so a new answer is covered without being named here.
// The exceptions are names, and fields with the tag `access:"exact"`.
func (f Filter) Apply(answer any) error {
	value := reflect.ValueOf(answer)
	if value.Kind() != reflect.Pointer {
		return fmt.Errorf("the read policy cannot be applied to a %T, which is not a pointer", answer)
	}
	if !f.forAgent {
		return nil
	}
	p := &pass{Filter: f}
	if err := p.walk(value); err != nil {
		return err
	}
	return p.maskNames(value)
}

// ApplyToError returns an error as the actor may see it, with the same code and advice.
func (f Filter) ApplyToError(err error) error {
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		return cmp.Or(f.Apply(stopped), err)
	}
	message := err.Error()
	if f.HidesAccountOf(err) {
		message = doc.ErrNoPlace.Error()
		if at, ok := errors.AsType[*place.Error](err); ok {
			message = (&place.Error{Cite: at.Cite, Err: doc.ErrNoPlace}).Error()
		}
	}
	return &filteredError{err, f.Redact(message)}
}

type filteredError struct {
	cause   error
	message string
}

func (e *filteredError) Error() string { return e.message }
func (e *filteredError) Unwrap() error { return e.cause }

// names are the fields that hold what an agent passes back, or that name a file or an
// actor. Redaction could mistake a hash in one for a phone number.
var names = []string{
	"ID", "Ref", "Next", "Saw", "Token", "Acked",
	"Path", "From", "Cite", "Cites", "Now", "Locator", "Locators", "Root", "Dir", "File", "Entry",
	"Agent", "Agents", "Actor", "By", "ReadBy", "ApprovedBy", "ExportedBy", "Reviewer", "Members", "Task", "Room", "Name",
}

// A pass is one application of a filter.
type pass struct {
	Filter
	// replaced has each text that a rule changed and then what it became, for a reason that quotes it.
	replaced []string
	// deniedNames are the denied files that the answer names. A pass with a mask only takes those out.
	deniedNames []string
	mask        *strings.Replacer
}

func (p *pass) walk(v reflect.Value) error {
	switch v.Kind() {
	case reflect.Pointer:
		// A comparison is shared with the cache. The rule for a FileDiff puts another in its place.
		if !v.IsNil() && v.Type() != reflect.TypeFor[*parsers.Diff]() {
			return p.walk(v.Elem())
		}
	case reflect.Interface:
		if !v.IsNil() && v.CanSet() {
			held, err := p.walkCopy(v.Elem())
			v.Set(held)
			return err
		}
	case reflect.String:
		// A string type with a name of its own is a hash, a status or the like.
		if v.Type() == reflect.TypeFor[string]() && v.CanSet() {
			v.SetString(p.text(v.String()))
		}
	case reflect.Slice:
		return p.walkSlice(v)
	case reflect.Map:
		return p.walkMap(v)
	case reflect.Struct:
		if p.mask == nil && v.Addr().CanInterface() {
			if handled, err := p.applyRule(v.Addr().Interface()); handled {
				return err
			}
		}
		return p.walkFields(v)
	}
	return nil
}

func (p *pass) text(s string) string {
	if p.mask != nil {
		return p.mask.Replace(s)
	}
	return p.Redact(s)
}

func (p *pass) walkCopy(v reflect.Value) (reflect.Value, error) {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied, p.walk(copied)
}

func (p *pass) walkFields(v reflect.Value) error {
	for field, value := range v.Fields() {
		isName := slices.Contains(names, field.Name) && (field.Type == reflect.TypeFor[string]() || field.Type == reflect.TypeFor[[]string]())
		if !field.IsExported() && !field.Anonymous || isName && p.mask == nil || field.Tag.Get("access") == "exact" {
			continue
		}
		if err := p.walk(value); err != nil {
			return err
		}
	}
	return nil
}

// walkSlice makes a new slice, since the old one may be shared with a cached document.
func (p *pass) walkSlice(v reflect.Value) error {
	if v.Len() == 0 || v.Type().Elem().Kind() == reflect.Uint8 || !v.CanSet() {
		return nil
	}
	kept := reflect.MakeSlice(v.Type(), 0, v.Len())
	for i := range v.Len() {
		if p.leavesOut(v.Index(i).Interface()) {
			continue
		}
		kept = reflect.Append(kept, v.Index(i))
		if err := p.walk(kept.Index(kept.Len() - 1)); err != nil {
			return err
		}
	}
	v.Set(kept)
	return nil
}

func (p *pass) walkMap(v reflect.Value) error {
	if v.Len() == 0 || !v.CanSet() {
		return nil
	}
	filtered := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, value := range v.Seq2() {
		value, err := p.walkCopy(value)
		if err != nil {
			return err
		}
		filtered.SetMapIndex(key, value)
	}
	v.Set(filtered)
	return nil
}

// fields walks the fields of a struct whose rule has been applied.
func (p *pass) fields(pointer any) error { return p.walkFields(reflect.ValueOf(pointer).Elem()) }

// stop filters a refusal's answer, and then its reason, which may quote that. Its
// options are Docket's own words, with arguments that must stay exact.
func (p *pass) stop(s *stop.Stop) error {
	err := p.walk(reflect.ValueOf(&s.Answer))
	if !s.Exact {
		s.Reason = p.Redact(strings.NewReplacer(p.replaced...).Replace(s.Reason))
	}
	return err
}
