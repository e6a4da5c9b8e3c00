package edit

import (
	"encoding/json"

	"docket/core/place"
	"docket/core/stop"
	"docket/parsers/ops"
)

// A Set changes one cell, run of lines, shape or paragraph of a file. It is the short way to give a write.
type Set struct {
	Target
	Locator string `json:"locator"`
	// Value is any of ops.ValueForms.
	Value json.RawMessage `json:"value"`
}

func (s Set) operation() (ops.Op, error) {
	op := ops.Op{Kind: ops.Write, Path: s.Path, Base: s.Base, At: s.Locator, Value: &ops.Value{}, Short: true}
	if s.Locator == "" {
		return op, stop.Errorf(stop.CodeBadPlace, "the set for %s names no locator", s.Path)
	}
	if err := op.Value.UnmarshalJSON(s.Value); err != nil {
		return op, stop.Errorf(stop.CodeInvalid, "the value for %s must be %s", place.Name(s.Path, s.Locator), ops.ValueForms)
	}
	return op, nil
}

// operations lists a spec's sets, and then its ops.
func (spec Spec) operations() (list []ops.Op, err error) {
	for _, set := range spec.Set {
		op, err := set.operation()
		if err != nil {
			return nil, err
		}
		list = append(list, op)
	}
	given, err := ops.Parse(spec.Ops)
	if err != nil {
		return nil, stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	return append(list, given...), nil
}
