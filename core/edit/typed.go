package edit

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"docket/core/access"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/ops"
)

// TypedChanges are an edit's changes as a command line has them.
type TypedChanges struct {
	// Put is PATH[@HASH]=FILE, Set is PATH@HASH#LOCATOR=VALUE, Delete is PATH@HASH, and Move is OLD@HASH=NEW.
	Put, Set, Delete, Move []string
}

// AddTyped adds changes to a Spec. Each Put that it adds has only its File.
func (s *Service) AddTyped(spec *Spec, typed TypedChanges) error {
	filter, err := access.For(s.ws)
	return cmp.Or(err,
		parseEach(&spec.Set, typed.Set, filter, parseSet), parseEach(&spec.Delete, typed.Delete, filter, parseTarget),
		parseEach(&spec.Move, typed.Move, filter, parseMove), parseEach(&spec.Put, typed.Put, filter, parsePut))
}

func parseEach[T any](into *[]T, typed []string, filter access.Filter, parse func(access.Filter, string) (T, error)) error {
	for _, arg := range typed {
		change, err := parse(filter, arg)
		if err != nil {
			return err
		}
		*into = append(*into, change)
	}
	return nil
}

func parseSet(filter access.Filter, typed string) (Set, error) {
	where, value, ok := place.SplitValue(typed, filter.Exists)
	p, err := place.Parse(where, filter.Exists)
	if !ok || err != nil || p.Locator == "" {
		return Set{}, stop.Errorf(stop.CodeUsage, "--set takes PATH@HASH#LOCATOR=VALUE, as in 'budget.xlsx@9f2c41d07a1e#Q3!C7=48200', not %q", parsers.Prefix(typed, 200))
	}
	if !utf8.ValidString(value) {
		return Set{}, stop.Errorf(stop.CodeInvalid, "the value for %s is not UTF-8 text", place.Name(p.Path, p.Locator))
	}
	set := Set{Target: targetAt(filter.Workspace, p), Locator: p.Locator, Value: []byte(value)}
	if !ops.IsNumber(value) {
		set.Value, err = json.Marshal(value)
	}
	return set, err
}

func parseTarget(filter access.Filter, typed string) (Target, error) {
	p, err := place.Parse(typed, filter.Exists)
	if err != nil {
		return Target{}, stop.Errorf(stop.CodeBadPlace, "bad place %q: %w. A file is named as PATH[@HASH]", typed, err)
	}
	if p.Locator != "" {
		return Target{}, stop.Errorf(stop.CodeBadPlace, "%q names part of a file, and a whole file is needed here (a # within a name is written %%23)", typed)
	}
	return targetAt(filter.Workspace, p), nil
}

func targetAt(ws *workspace.Workspace, p place.Place) Target {
	if p.Hash == "" {
		p.Path = keepingSlash(ws, p.Path)
	}
	return Target{Path: p.Path, Base: p.Hash}
}

// keepingSlash is FromRoot for a path that may be meant as a folder's, so that the edit can refuse it as one.
func keepingSlash(ws *workspace.Workspace, path string) string {
	if strings.HasSuffix(filepath.ToSlash(path), "/") {
		return strings.TrimSuffix(ws.FromRoot(path), "/") + "/"
	}
	return ws.FromRoot(path)
}

func parseMove(filter access.Filter, typed string) (Move, error) {
	from, to, err := splitTarget(filter, typed, "--move takes OLD@HASH=NEW")
	return Move{Target: from, To: keepingSlash(filter.Workspace, place.Unescape(to))}, err
}

func parsePut(filter access.Filter, typed string) (Put, error) {
	target, file, err := splitTarget(filter, typed, "--put takes PATH[@HASH]=FILE")
	return Put{Target: target, File: file}, err
}

func splitTarget(filter access.Filter, typed, form string) (Target, string, error) {
	where, value, _ := place.SplitValue(typed, filter.Exists)
	if value == "" {
		return Target{}, "", stop.Errorf(stop.CodeUsage, "%s, not %q", form, typed)
	}
	target, err := parseTarget(filter, where)
	return target, value, err
}
