package doc

import "slices"

// Flags of a change that describe it, and warn of nothing.
const (
	// FlagDerived is a result that only follows from other changes.
	FlagDerived = "derived"
	// FlagTracked is a tracked change, which Word shows as one.
	FlagTracked = "tracked"
)

// FlagFiguresMoved is on a cell of any table whose new value stood with another label before.
const FlagFiguresMoved = "figures-moved"

// NeedsAttention reports whether a reviewer should be pointed to the change. Any flag
// does that, unless it is listed here as harmless.
func (c Change) NeedsAttention() bool {
	return slices.ContainsFunc(c.Flags, func(flag string) bool { return flag != FlagDerived && flag != FlagTracked })
}

// Derived reports whether the change only follows from others.
func (c Change) Derived() bool { return slices.Contains(c.Flags, FlagDerived) }
