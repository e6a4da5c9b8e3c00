package stop

import (
	"errors"
	"fmt"
	"io/fs"

	"docket/core/folder"
	"docket/parsers/doc"
	"docket/store"
)

// A Code names a kind of failure, for programs to branch on.
type Code string

// The codes. docs/commands.md says when each is given.
const (
	CodeUsage        Code = "usage"
	CodeNoWorkspace  Code = "no-workspace"
	CodeNotFound     Code = "not-found"
	CodeBadPlace     Code = "bad-place"
	CodeBadPath      Code = "bad-path"
	CodeUnknownHash  Code = "unknown-hash"
	CodeBaseRequired Code = "base-required"
	CodeNoChange     Code = "no-change"
	CodeInvalid      Code = "invalid"
	CodeLimit        Code = "limit"
	CodeConfig       Code = "config"
	CodeNewerStore   Code = "newer-store"
	CodeDamaged      Code = "damaged"
	CodeInterrupted  Code = "interrupted"
	CodeFailed       Code = "failed"
)

type codedError struct {
	error
	code Code
}

func (e codedError) Unwrap() error { return e.error }

// Errorf returns an error with a code.
func Errorf(code Code, format string, args ...any) error {
	return codedError{fmt.Errorf(format, args...), code}
}

// CodeOf returns the code of any error.
func CodeOf(err error) Code {
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	for _, kind := range []struct {
		err  error
		code Code
	}{
		{store.ErrNewer, CodeNewerStore}, {store.ErrDamaged, CodeDamaged}, {store.ErrNoBlob, CodeDamaged},
		{doc.ErrBadLocator, CodeBadPlace}, {doc.ErrNoPlace, CodeBadPlace},
		{folder.ErrOutside, CodeBadPath}, {folder.ErrReserved, CodeBadPath},
		{folder.ErrBadName, CodeBadPath}, {folder.ErrNotFile, CodeBadPath},
		{fs.ErrNotExist, CodeNotFound},
	} {
		if errors.Is(err, kind.err) {
			return kind.code
		}
	}
	return CodeFailed
}

// A Failure is an error, as JSON gives it.
type Failure struct {
	Error Cause `json:"error"`
}

// A Cause is what went wrong.
type Cause struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// FailureOf returns the Failure of any error, with its advice in a front end's words.
func FailureOf(err error, spell func(Term) string) Failure {
	return Failure{Cause{CodeOf(err), err.Error() + AdviceOf(err).Spell(spell)}}
}
