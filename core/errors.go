package core

import (
	"bytes"
	"encoding/json"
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

// FailureOf returns the Failure of any error.
func FailureOf(err error) Failure { return Failure{Cause{CodeOf(err), err.Error()}} }

// Outcomes of a Stop, beside the verdict that a wait found.
const (
	// OutcomeBlocked is an act that was stored, and cannot go ahead as it is.
	OutcomeBlocked = "blocked"
	// OutcomeRefused is an act of which nothing was stored.
	OutcomeRefused = "refused"
	// OutcomeWaiting is a wait that ran out of time.
	OutcomeWaiting = "waiting"
)

// A Stop is an act that a rule held, blocked or refused. It is returned as an
// error, so that no caller can take it for success.
type Stop struct {
	Outcome string   `json:"outcome"`
	Reason  string   `json:"reason"`
	Options []Option `json:"options"`
	// Answer is what the act has to show, such as an *Item, or nil. In JSON its
	// fields stand beside those above.
	Answer any `json:"-"`
}

// An Option is a next step that can be taken as it stands.
type Option struct {
	Name string `json:"name"`
	// Command is Args as a shell command, set by the front end that knows how it was called.
	Command string `json:"command,omitempty"`
	// Tool and Input are the same step over MCP.
	Tool  string                     `json:"tool,omitempty"`
	Input map[string]json.RawMessage `json:"args,omitzero"`
	About string                     `json:"about"`
	// Args are the arguments of the docket command that takes the step.
	Args []string `json:"-"`
}

func option(name, about string, args ...string) Option {
	return Option{Name: name, About: about, Args: args}
}

func (s *Stop) Error() string { return s.Outcome + ": " + s.Reason }

// MarshalJSON writes one object, with the outcome first.
func (s *Stop) MarshalJSON() ([]byte, error) {
	type plain Stop
	head, err := MarshalJSON((*plain)(s))
	if err != nil || s.Answer == nil {
		return head, err
	}
	tail, err := MarshalJSON(s.Answer)
	if err != nil {
		return nil, err
	}
	return append(append(head[:len(head)-1], ','), tail[1:]...), nil
}

// MarshalJSON is json.Marshal, but leaves <, > and & as they are: answers are
// read by agents, not by browsers.
func MarshalJSON(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}

func refuse(reason string, options ...Option) *Stop {
	return &Stop{Outcome: OutcomeRefused, Reason: reason, Options: options}
}

// MaxTextBytes bounds a summary, a note or a comment.
const MaxTextBytes = 1 << 20

// PageBytes is about how much content one answer carries.
const PageBytes = 36_000

func checkText(what, text string) error {
	if len(text) > MaxTextBytes {
		return Errorf(CodeLimit, "%s has %d bytes; the limit is 1 MiB", what, len(text))
	}
	return nil
}

// orEmpty makes a list that is [] in JSON, never null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
