package blocks

import "docket/parsers/ooxml/account"

// A Look is the formatting that takes effect on a block or a run. Those that look alike share one.
type Look struct {
	// Rest has all of it, so that no difference is lost.
	Rest *account.Rest
	// Meanings put in words the formatting that can carry meaning. Each is named after a kind
	// in Rest, and a difference of that kind is a change of its own if the words differ too.
	// One that is IfBoth is not told of a block that was added or removed.
	Meanings []Prop
	// Basis, unless it is 0, is equal for looks that are specified alike. They can then differ only
	// by a cell's position in its table, or by the script of the text, neither of which is a change of formatting.
	Basis uint64
}

// An Anchor is something that stands at one point of a block and is not text: an end of
// a bookmark, a link or a field, a break, or the place from which a note or a drawing hangs.
type Anchor struct {
	At   int
	Kind *account.Kind
	// Key and Of tell it from others of its kind. Of is a block, whose coming and going is its own.
	Key string
	Of  *Block
	// Name, if there is one, is what a change calls it when it moves.
	Name string
	// Told is set if it comes and goes with a Reported prop whose value is Key.
	Told bool
	// Tracked is set if it comes and goes with a tracked change.
	Tracked bool
	// WithText is set if it comes and goes with the text at it.
	WithText bool
	Look     *Look
}

// A Field works out the text that stands in it, and does so again when fields are updated.
type Field struct {
	// Name says which: "field REF Fee".
	Name string
	// Effect says what becomes of a change to its text. It is empty if the change lasts.
	Effect string
	// Expected is set if a change is likely to be the field's own doing, as of a page number.
	Expected bool
	// Stale is set if its text is known not to be what it works out, whatever stood there before.
	Stale bool
}

// A Count is how a list paragraph comes by its number.
type Count struct {
	// List is equal, within a document, for paragraphs that count on from each other.
	List int
	// Pattern is all that decides how the number is written.
	Pattern string
	// Starts is set if it does not count on from an earlier paragraph, and is then number First.
	Starts bool
	First  int
	// Skipped is set if it does not use its number up.
	Skipped bool
}
