// Package quiet keeps Bubble Tea from querying the terminal at start-up.
//
// Bubble Tea's init asks the terminal for its background colour. That swallows
// typed-ahead input in every command, and stalls for five seconds under a
// terminal that does not answer. It skips the query once the answer is set.
//
// Go initialises packages in the order of their import paths as soon as their
// imports are ready, so this one runs first as long as it imports nothing but
// lipgloss.
package quiet

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
