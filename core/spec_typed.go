package core

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"docket/core/place"
	"docket/core/stop"
	"docket/parsers"
)

// TypedChanges are an edit's changes as a command line has them.
type TypedChanges struct {
	// Put is PATH[@HASH]=FILE, Set is PATH@HASH#LOCATOR=VALUE, Delete is PATH@HASH, and Move is OLD@HASH=NEW.
	Put, Set, Delete, Move []string
}

// AddTyped adds changes to a Spec. Each Put that it adds has only its File.
func (d *Desk) AddTyped(spec *Spec, typed TypedChanges) error {
	s, err := d.screen()
	return cmp.Or(err,
		parseEach(&spec.Set, typed.Set, s.parseSet), parseEach(&spec.Delete, typed.Delete, s.parseTarget),
		parseEach(&spec.Move, typed.Move, s.parseMove), parseEach(&spec.Put, typed.Put, s.parsePut))
}

func parseEach[T any](into *[]T, typed []string, parse func(string) (T, error)) error {
	for _, arg := range typed {
		change, err := parse(arg)
		if err != nil {
			return err
		}
		*into = append(*into, change)
	}
	return nil
}

func (s screen) parseSet(typed string) (Set, error) {
	where, value, ok := place.SplitValue(typed, s.exists)
	p, err := place.Parse(where, s.exists)
	if !ok || err != nil || p.Locator == "" {
		return Set{}, stop.Errorf(stop.CodeUsage, "--set takes PATH@HASH#LOCATOR=VALUE, as in 'budget.xlsx@9f2c41d07a1e#Q3!C7=48200', not %q", parsers.Prefix(typed, 200))
	}
	if !utf8.ValidString(value) {
		return Set{}, stop.Errorf(stop.CodeInvalid, "the value for %s is not UTF-8 text", place.Name(p.Path, p.Locator))
	}
	set := Set{Target: s.desk.targetAt(p), Locator: p.Locator, Value: []byte(value)}
	if !isNumber(value) {
		set.Value, err = json.Marshal(value)
	}
	return set, err
}

func (s screen) parseTarget(typed string) (Target, error) {
	p, err := place.Parse(typed, s.exists)
	if err != nil {
		return Target{}, stop.Errorf(stop.CodeBadPlace, "bad place %q: %w. A file is named as PATH[@HASH]", typed, err)
	}
	if p.Locator != "" {
		return Target{}, stop.Errorf(stop.CodeBadPlace, "%q names part of a file, and a whole file is needed here (a # within a name is written %%23)", typed)
	}
	return s.desk.targetAt(p), nil
}

func (d *Desk) targetAt(p place.Place) Target {
	if p.Hash == "" {
		p.Path = d.keepingSlash(p.Path)
	}
	return Target{Path: p.Path, Base: p.Hash}
}

// keepingSlash is fromRoot for a path that may be meant as a folder's, so that the edit can refuse it as one.
func (d *Desk) keepingSlash(path string) string {
	if strings.HasSuffix(filepath.ToSlash(path), "/") {
		return strings.TrimSuffix(d.fromRoot(path), "/") + "/"
	}
	return d.fromRoot(path)
}

func (s screen) parseMove(typed string) (Move, error) {
	from, to, err := s.splitTarget(typed, "--move takes OLD@HASH=NEW")
	return Move{Target: from, To: s.desk.keepingSlash(place.Unescape(to))}, err
}

func (s screen) parsePut(typed string) (Put, error) {
	target, file, err := s.splitTarget(typed, "--put takes PATH[@HASH]=FILE")
	return Put{Target: target, File: file}, err
}

func (s screen) splitTarget(typed, form string) (Target, string, error) {
	where, value, _ := place.SplitValue(typed, s.exists)
	if value == "" {
		return Target{}, "", stop.Errorf(stop.CodeUsage, "%s, not %q", form, typed)
	}
	target, err := s.parseTarget(where)
	return target, value, err
}
