package kit

import (
	"slices"

	"docket/core/stored"

	tea "github.com/charmbracelet/bubbletea"
)

// Notes are the note and the comments that the reviewer has written on an item
// and not yet sent. Each change is stored, so that quitting loses nothing.
type Notes struct {
	stored.Feedback
	ID string
}

// Copy returns the feedback as it stands, for use in the background.
func (n *Notes) Copy() stored.Feedback {
	return stored.Feedback{Note: n.Note, Comments: slices.Clone(n.Comments)}
}

// Keep stores the notes.
func (n *Notes) Keep(e *Env) tea.Cmd {
	id, feedback := n.ID, n.Copy()
	return Save(e, func() (struct{}, error) { return struct{}{}, e.Desk.Edits.KeepUnsent(id, feedback) }, func(_ struct{}, err error) tea.Cmd {
		if err != nil {
			return e.Warn("Your comments could not be stored, and will be lost if you quit: " + err.Error())
		}
		return nil
	})
}
