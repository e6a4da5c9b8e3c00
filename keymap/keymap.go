// Package keymap is the one table of the screen's actions. It drives the keys,
// the footer, the help and docs/keys.md.
package keymap

import "strings"

// An Action is something a key does.
type Action string

// The actions.
const (
	None Action = ""

	Up           Action = "up"
	Down         Action = "down"
	Left         Action = "left"
	Right        Action = "right"
	HalfPageUp   Action = "half-page-up"
	HalfPageDown Action = "half-page-down"
	Top          Action = "top"
	Bottom       Action = "bottom"
	NextPane     Action = "next-pane"
	PrevPane     Action = "previous-pane"
	Enter        Action = "enter"
	Back         Action = "back"
	Tabs         Action = "tabs"

	PrevChange    Action = "previous-change"
	NextChange    Action = "next-change"
	NextUnshown   Action = "next-unshown"
	PrevSection   Action = "previous-section"
	NextSection   Action = "next-section"
	PrevFile      Action = "previous-file"
	NextFile      Action = "next-file"
	PrevComment   Action = "previous-comment"
	NextComment   Action = "next-comment"
	ChangeList    Action = "change-list"
	GoTo          Action = "go-to"
	Precedents    Action = "precedents"
	Dependents    Action = "dependents"
	FigureSources Action = "figure-sources"
	Search        Action = "search"
	NextMatch     Action = "next-match"
	PrevMatch     Action = "previous-match"

	Approve  Action = "approve"
	Reject   Action = "reject"
	SendBack Action = "send-back"
	Comment  Action = "comment"
	Select   Action = "select"
	Seen     Action = "seen"
	Details  Action = "details"
	Copy     Action = "copy"

	Amend      Action = "amend"
	LeaveOut   Action = "leave-out"
	Rebase     Action = "rebase"
	AmendFile  Action = "amend-file"
	Reapply    Action = "reapply"
	Combine    Action = "combine"
	Undo       Action = "undo"
	Since      Action = "since"
	GroupCalls Action = "group-calls"
	PickGroup  Action = "pick-group"
	Sort       Action = "sort"
	Open       Action = "open"

	Split    Action = "split"
	Wrap     Action = "wrap"
	Formulas Action = "formulas"
	Unfold   Action = "unfold"
	Theme    Action = "theme"
	Palette  Action = "palette"
	Help     Action = "help"
	Redraw   Action = "redraw"
	Suspend  Action = "suspend"
	Quit     Action = "quit"
)

// A Binding gives keys, by Bubble Tea's names, to an action.
type Binding struct {
	Action Action
	Keys   []string
	// Short is its word in the footer; Help, its line in the help.
	Short, Help string
}

// A Group is the bindings under one heading of the help.
type Group struct {
	Title    string
	Bindings []Binding
}

func bind(action Action, keys, short, help string) Binding {
	return Binding{action, strings.Fields(keys), short, help}
}

// Defaults returns the table, before any rebinding.
func Defaults() []Group {
	return []Group{
		{"Decide", []Binding{
			bind(Approve, "a", "approve", "Approve: shows what will be written, then Enter confirms"),
			bind(Reject, "r", "reject", "Reject, with a note if you like"),
			bind(SendBack, "s", "send back", "Send back to the agent, with a note and your comments"),
			bind(Comment, "c", "comment", "Comment on the place under the cursor; in a room, write"),
			bind(Select, "v", "select", "Start or drop a range to comment on"),
			bind(Seen, "space", "seen", "Pick an item, or mark a file as seen; never approves"),
			bind(PickGroup, "*", "pick all", "Pick every item under this heading, for one verdict"),
			bind(GroupCalls, "m", "group", "Group stopped calls by rule, tool or agent"),
			bind(Amend, "e", "amend", "Amend a cell, paragraph, text or call, as a new revision"),
			bind(AmendFile, "E", "amend file", "Amend all of a text, CSV file or notebook in your editor"),
			bind(LeaveOut, "x", "leave out", "Leave out this change or its file, as a new revision"),
			bind(Rebase, "b", "merge", "Merge with what has changed under it, as a new revision"),
			bind(Reapply, "R", "reapply", "Make its changes in the original, to keep what was lost"),
			bind(Combine, "C", "combine", "Combine edits to the same files, or take them apart again"),
			bind(Undo, "u", "undo", "Undo your last verdict; in the history, that of the item"),
			bind(Details, "d", "details", "The whole summary, blockers, checks and parts not compared"),
			bind(Open, "o", "open outside", "Open a read-only copy of a version in its own application"),
			bind(Copy, "y", "copy", "Copy the citation of the place under the cursor"),
		}},
		{"Find", []Binding{
			bind(PrevChange, "[", "change", "Previous change"),
			bind(NextChange, "]", "change", "Next change, on into the next file"),
			bind(NextUnshown, "J", "see more", "Next change that has not been on your screen yet"),
			bind(PrevSection, "<", "sheet", "Previous sheet, slide or file"),
			bind(NextSection, ">", "sheet", "Next sheet, slide or file"),
			bind(PrevFile, ",", "file", "Previous file"),
			bind(NextFile, ".", "file", "Next file"),
			bind(PrevComment, "{", "comments", "Previous comment"),
			bind(NextComment, "}", "comments", "Next comment"),
			bind(Since, "i", "since last", "Only what changed since the last revision, or all again"),
			bind(ChangeList, "L", "list", "List every change, to jump to one"),
			bind(GoTo, ":", "go to", "Go to a line, cell or slide by its address"),
			bind(Precedents, "(", "inputs", "The cells that this one is worked out from"),
			bind(Dependents, ")", "feeds", "The cells that this one feeds"),
			bind(FigureSources, "=", "source", "Where the figures under the cursor stand in the evidence"),
			bind(Search, "/", "search", "Search the diff, or filter the queue"),
			bind(Sort, "S", "sort", "Sort the queue"),
			bind(NextMatch, "n", "match", "Next match"),
			bind(PrevMatch, "N", "match", "Previous match"),
		}},
		{"Move", []Binding{
			bind(Down, "j down", "move", "Down; so does the wheel"),
			bind(Up, "k up", "move", "Up"),
			bind(Left, "h left", "sideways", "Left"),
			bind(Right, "l right", "sideways", "Right"),
			bind(HalfPageDown, "ctrl+d pgdown", "page", "Half a page down"),
			bind(HalfPageUp, "ctrl+u pgup", "page", "Half a page up"),
			bind(Top, "g home", "top", "To the top"),
			bind(Bottom, "G end", "bottom", "To the bottom"),
			bind(NextPane, "tab", "pane", "Next pane: queue, diff, evidence; or click one"),
			bind(PrevPane, "shift+tab", "pane", "Previous pane"),
			bind(Enter, "enter", "open", "Go into an item; show all of a cell, or the source of evidence"),
			bind(Back, "esc", "back", "Go back, or cancel"),
			bind(Tabs, "1 2 3 4 5", "tabs", "The tab of that number; or click it"),
		}},
		{"View", []Binding{
			bind(Split, "t", "layout", "Side by side, or unified"),
			bind(Wrap, "w", "wrap", "Wrap long lines, or scroll them"),
			bind(Formulas, "f", "formulas", "Formulas, or values"),
			bind(Unfold, "z", "unfold", "Unfold what is unchanged, or fold it again"),
			bind(Theme, "T", "theme", "Dark or light colours"),
			bind(Palette, "p ctrl+p", "commands", "Find any command by its name"),
			bind(Help, "?", "help", "List the keys"),
			bind(Redraw, "ctrl+l", "redraw", "Draw the screen afresh"),
			bind(Suspend, "ctrl+z", "suspend", "Step out to the shell; fg comes back"),
			bind(Quit, "q ctrl+c", "quit", "Quit; unsent comments are kept"),
		}},
	}
}
