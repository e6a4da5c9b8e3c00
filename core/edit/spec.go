package edit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"docket/core/stop"
	"docket/parsers/charset"
)

// A Spec is an edit as an agent asks for it. Its paths start at the workspace's
// root and are not escaped; citations are places.
type Spec struct {
	Summary string   `json:"summary"`
	Cite    []string `json:"cite,omitempty"`
	// Revises is the id of the edit that this one replaces.
	Revises string `json:"revises,omitempty"`
	// Key makes a retry give the first try's edit.
	Key    string   `json:"key,omitempty"`
	Put    []Put    `json:"put,omitempty"`
	Set    []Set    `json:"set,omitempty"`
	Delete []Target `json:"delete,omitempty"`
	Move   []Move   `json:"move,omitempty"`
	// Ops are operations, which run in order after Put and Set. Each is read by ops.Parse.
	Ops []json.RawMessage `json:"ops,omitempty"`
	// Reapply stages what the new contents were meant to change, made in the untouched originals.
	Reapply bool `json:"reapply,omitempty"`
	// Tracked says whether changes to Word documents are tracked. Nil leaves that to each document.
	Tracked *bool `json:"tracked,omitempty"`
}

// A Target is a file, with the hash of the version that the agent worked from.
type Target struct {
	Path string `json:"path"`
	// Base is left out only for a new file.
	Base string `json:"base,omitempty"`
}

// A Put is a file's new content, from exactly one of its sources.
type Put struct {
	Target
	Content *string `json:"content,omitempty"`
	Base64  *[]byte `json:"content_base64,omitempty"`
	// File is a path on the caller's machine. core never opens it: a front end that
	// may do so sets Open.
	File string                        `json:"file,omitempty"`
	Open func() (io.ReadCloser, error) `json:"-"`
}

// A Move gives a file a new path. A Put to that path changes it as well.
type Move struct {
	Target
	To string `json:"to"`
}

// A SpecFile is all that the MCP tool takes: a Spec, and the task that it belongs to.
type SpecFile struct {
	Spec
	Task string `json:"task"`
	Turn int    `json:"turn"`
}

// ParseSpec reads a SpecFile from JSON.
func ParseSpec(data []byte) (SpecFile, error) {
	var spec SpecFile
	if data = charset.Decode(data); !utf8.Valid(data) { // JSON's decoder would put U+FFFD in place of each such byte, and say nothing.
		return spec, stop.Errorf(stop.CodeInvalid, "the spec is not UTF-8 text. Save it as UTF-8, and give other bytes as content_base64")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&spec)
	if _, extra := decoder.Token(); err == nil && !errors.Is(extra, io.EOF) {
		err = errors.New("more follows the object")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n")), err)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("it is empty")
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it is cut short")
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New(cmp.Or(strings.TrimPrefix(strings.ReplaceAll(mistyped.Field, ".Target", ""), "Spec."), "the whole") + " cannot be a JSON " + mistyped.Value)
	}
	if err != nil {
		return spec, stop.Errorf(stop.CodeInvalid, "the spec is not valid: %s. `docket stage --help` shows its shape", strings.TrimPrefix(err.Error(), "json: "))
	}
	return spec, nil
}

func (p Put) open() (io.ReadCloser, error) {
	switch {
	case p.Content != nil && p.Base64 == nil && p.Open == nil:
		return io.NopCloser(strings.NewReader(*p.Content)), nil
	case p.Content == nil && p.Base64 != nil && p.Open == nil:
		return io.NopCloser(bytes.NewReader(*p.Base64)), nil
	case p.Content == nil && p.Base64 == nil && p.Open != nil:
		return p.Open()
	}
	return nil, stop.Errorf(stop.CodeInvalid, "the put for %s needs exactly one of content, content_base64 and file", p.Path)
}

// Empty reports whether the spec names no change.
func (spec Spec) Empty() bool {
	return len(spec.Put)+len(spec.Set)+len(spec.Delete)+len(spec.Move)+len(spec.Ops) == 0
}

func (spec Spec) check() error {
	switch {
	case strings.TrimSpace(spec.Summary) == "":
		return stop.WithAdvice(stop.Errorf(stop.CodeUsage, "an edit needs a summary: say in a line what it does"),
			", with %s", stop.Argument("summary"))
	case spec.Empty():
		return stop.WithAdvice(stop.Errorf(stop.CodeNoChange, "the edit changes nothing"),
			": give at least one %s, %s, %s or %s, or operations", stop.Argument("put"), stop.Argument("set"), stop.Argument("delete"), stop.Argument("move"))
	case spec.Key != "":
		if err := stop.CheckLabel("a key", spec.Key); err != nil {
			return err
		}
	}
	return stop.CheckText("the summary", spec.Summary)
}
