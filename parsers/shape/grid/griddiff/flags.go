package griddiff

import (
	"strings"

	"docket/parsers/doc"
)

// Flags are what a reviewer should know about a change.
type Flags uint32

// The flags, the gravest first.
const (
	FlagMacro Flags = 1 << iota
	FlagLost
	FlagNewError
	FlagDisplaced
	FlagConstant
	FlagUnadjusted
	FlagRange
	FlagPivot
	FlagNotArray
	FlagInconsistent
	FlagType
	FlagExternal
	FlagHidden
	FlagDerived
)

var flagNames = [...]string{"macro", "content-lost", "new-error", doc.FlagFiguresMoved, "formula-to-constant", "not-adjusted", "range-not-extended",
	"pivot-stale", "not-an-array", "inconsistent-formula", "type-changed", "external-link", "hidden", doc.FlagDerived}

// Names spells the flags. It is never nil.
func (f Flags) Names() []string {
	names := []string{}
	for i, name := range flagNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (f Flags) String() string { return strings.Join(f.Names(), ", ") }

// NeedAttention reports whether any of the flags calls for attention.
func (f Flags) NeedAttention() bool { return f&^FlagDerived != 0 }

func when(condition bool, f Flags) Flags {
	if condition {
		return f
	}
	return 0
}
