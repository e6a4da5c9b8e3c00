package blockdiff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"docket/parsers/doc"
	"docket/parsers/prose"
	"docket/parsers/shape/blocks"
)

const oldSide, newSide = 0, 1

// lists follow the numbered paragraphs of both versions in reading order, to tell a number
// that was changed from one that only follows from an earlier change.
type lists struct {
	// byID has the lists of each version.
	byID [2]map[int]*list
}

type list struct {
	// partner is the list of the other version that its last paragraph is in.
	partner *list
	// passed are its paragraphs since then that the other version does not have in their place.
	passed []*blocks.Block
	// patterns has, for each level, the change of pattern that its last paragraph had.
	patterns map[int][2]string
	// cause is the last change that was told, whose effect is the renumbering of some more paragraphs.
	cause     *Pair
	effect    string
	followers int
}

func newLists() lists { return lists{[2]map[int]*list{{}, {}}} }

func (ls lists) of(side int, b *blocks.Block) *list {
	l := ls.byID[side][b.Count.List]
	if l == nil {
		l = &list{patterns: map[int][2]string{}}
		ls.byID[side][b.Count.List] = l
	}
	return l
}

func (ls lists) pass(side int, b *blocks.Block) {
	if b != nil && b.Count != nil {
		l := ls.of(side, b)
		l.passed, l.cause = append(l.passed, b), nil
	}
}

func (ls lists) compare(p *Pair) {
	x, y := p.Old, p.New
	switch {
	case p.Moved:
		ls.pass(newSide, y)
		if x.Count == nil || y.Count == nil || x.Indent != y.Indent || x.Count.Pattern != y.Count.Pattern {
			p.tellNumber("")
		}
	case !p.Both():
		ls.pass(oldSide, x)
		ls.pass(newSide, y)
	case x.Count == nil || y.Count == nil || x.Indent != y.Indent || x.Count.Skipped != y.Count.Skipped:
		ls.pass(oldSide, x)
		ls.pass(newSide, y)
		p.tellNumber("")
	default:
		ls.compareCounts(p)
	}
}

func (p *Pair) tellNumber(effect string) {
	x, y := p.Old, p.New
	switch {
	case x.Number != y.Number:
		p.PropChanges = append(p.PropChanges, PropChange{Name: blocks.PropListNumber, Old: x.Number, New: y.Number, Op: opOf(x.Number != "", y.Number != ""), Effect: effect})
	case x.Indent != y.Indent && x.Number != "":
		p.PropChanges = append(p.PropChanges, PropChange{Name: blocks.PropListLevel, Old: strconv.Itoa(x.Indent + 1), New: strconv.Itoa(y.Indent + 1), Op: doc.OpChange, Formatting: true})
	}
}

func (ls lists) compareCounts(p *Pair) {
	x, y := p.Old.Count, p.New.Count
	from, to := ls.of(oldSide, p.Old), ls.of(newSide, p.New)
	patterns := [2]string{x.Pattern, y.Pattern}
	effect, follows := "", true
	switch {
	case y.Starts && (!x.Starts && !from.started(p.New) && !to.opened(p.New) || x.Starts && x.First != y.First):
		effect, follows = "The numbering starts again here", false
		if x.Starts {
			effect = "The numbering starts from another number"
		}
	case x.Starts && !y.Starts && !to.started(p.Old) && !from.opened(p.Old):
		effect, follows = "The numbering no longer starts again here", false
	case x.Pattern != y.Pattern && to.patterns[p.New.Indent] != patterns:
		follows = false
	case cmp.Or(from.partner, to) != to || cmp.Or(to.partner, from) != from:
		effect, follows = "It now counts on from another list", false
	}
	switch {
	case p.Old.Number == p.New.Number:
		patterns = [2]string{}
	case !follows:
		p.tellNumber(effect)
		to.cause, to.effect, to.followers = p, effect, 0
	case to.cause != nil:
		to.followers++
		told := &to.cause.PropChanges[slices.IndexFunc(to.cause.PropChanges, func(f PropChange) bool { return f.Name == blocks.PropListNumber })]
		more := fmt.Sprintf("%s %s with it", prose.Count(to.followers, "later item"), prose.Plural(to.followers, "changes", "change"))
		if told.Effect = more; to.effect != "" {
			told.Effect = to.effect + ", and " + more
		}
	}
	from.partner, to.partner, to.patterns[p.New.Indent] = to, from, patterns
	if !y.Skipped {
		from.catchUp(p.Old)
		to.catchUp(p.New)
	}
}

// catchUp forgets the paragraphs that were passed, but for those of a higher level, which a later one may yet follow.
func (l *list) catchUp(b *blocks.Block) {
	const most = 16
	l.passed = slices.DeleteFunc(l.passed, func(passed *blocks.Block) bool { return passed.Indent >= b.Indent || b.Indent == passed.Indent+1 })
	l.passed = l.passed[max(0, len(l.passed)-most):]
}

// started reports whether a paragraph that was passed starts the numbering as b does in the other version.
func (l *list) started(b *blocks.Block) bool {
	return slices.ContainsFunc(l.passed, func(passed *blocks.Block) bool {
		return passed.Indent >= b.Indent && passed.Count.Starts && (passed.Indent > b.Indent || passed.Count.First == b.Count.First)
	})
}

// opened reports whether a paragraph of a higher level was passed, under which the numbering starts again.
func (l *list) opened(b *blocks.Block) bool {
	return slices.ContainsFunc(l.passed, func(passed *blocks.Block) bool { return passed.Indent < b.Indent })
}
