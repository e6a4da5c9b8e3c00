package policy

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"
	"unicode/utf8"

	"docket/core/policy/value"
	"docket/parsers/charset"
)

// maxTraceLine leaves room for the largest arguments and result.
const maxTraceLine = 2*value.MaxBytes + 1<<20

type traceEntry struct {
	line         int
	task, tool   string
	args, result json.RawMessage
	ok           bool
	at           time.Time
	// expect and rule are labels, which only the summary reads.
	expect, rule string
}

// readTrace yields the calls of a JSON Lines file, up to the first that is bad.
func readTrace(trace io.Reader, zone *time.Location) iter.Seq2[traceEntry, error] {
	return func(yield func(traceEntry, error) bool) {
		lines := bufio.NewScanner(charset.NewReader(trace))
		lines.Buffer(nil, maxTraceLine)
		lines.Split(splitLines)
		number := 0
		for lines.Scan() {
			number++
			line := bytes.Trim(lines.Bytes(), " \t\ufeff\x1a")
			if len(line) == 0 {
				continue
			}
			entry, err := parseEntry(line, zone)
			if entry.line = number; err != nil {
				err = fmt.Errorf("line %d: %w", number, err)
			}
			if !yield(entry, err) || err != nil {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(traceEntry{}, fmt.Errorf("line %d is over the limit of 33 MiB", number+1))
		} else if err != nil {
			yield(traceEntry{}, err)
		}
	}
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if at := bytes.IndexAny(data, "\r\n"); at >= 0 && data[at] == '\r' && at+1 < len(data) && data[at+1] != '\n' {
		return at + 1, data[:at], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func parseEntry(line []byte, zone *time.Location) (traceEntry, error) {
	var raw struct {
		Task, Args, Result     json.RawMessage
		Tool, At, Expect, Rule string
		OK                     *bool
	}
	if !utf8.Valid(line) {
		return traceEntry{}, errors.New("the text is not UTF-8; save the trace as UTF-8")
	}
	if err := json.Unmarshal(line, &raw); err != nil {
		if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && bad.Field != "" {
			return traceEntry{}, fmt.Errorf("%s cannot be a JSON %s", strings.ToLower(bad.Field), bad.Value)
		}
		if line[0] == '[' {
			err = errors.New("it starts a list")
		}
		return traceEntry{}, fmt.Errorf("a trace has one JSON object on each line, and this is not one (%w): %s", err, value.Clip(string(line), 40))
	}
	entry := traceEntry{tool: raw.Tool, args: raw.Args, result: raw.Result, expect: strings.ToLower(raw.Expect), rule: raw.Rule}
	if task, err := value.Parse(raw.Task); err == nil && task != nil {
		entry.task = value.Text(task)
	}
	entry.task = cmp.Or(entry.task, "task")
	if entry.ok = raw.Result != nil; raw.OK != nil {
		entry.ok = *raw.OK
	}
	// Many clients log a call's arguments as JSON inside a string, or null for none.
	var wrapped string
	if !bytes.HasPrefix(raw.Args, []byte("{")) && json.Unmarshal(raw.Args, &wrapped) == nil {
		entry.args = []byte(wrapped)
	}
	at, ok := value.ParseTime(raw.At, zone)
	switch entry.at = at.At; {
	case entry.tool == "":
		return entry, errors.New(`the call has no "tool"`)
	case !ok && raw.At != "":
		return entry, fmt.Errorf("at should be a time such as 2025-03-31T14:00:00Z, and is %q", value.Clip(raw.At, 40))
	case entry.expect == "ask":
		entry.expect = "block"
	case entry.expect != "" && entry.expect != "allow" && entry.expect != "block":
		return entry, fmt.Errorf("expect should be allow, block or ask, and is %q", value.Clip(raw.Expect, 40))
	}
	return entry, nil
}
