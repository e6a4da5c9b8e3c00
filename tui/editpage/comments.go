package editpage

import (
	"fmt"
	"slices"

	"docket/core/place"
	"docket/core/stored"
	"docket/diffview/styled"
	"docket/diffview/view"
	"docket/keymap"
	"docket/themes"
	"docket/tui/kit"

	tea "github.com/charmbracelet/bubbletea"
)

// comments are the unsent ones, then those of earlier verdicts.
func (p *Page) comments() []entry {
	var entries []entry
	if p.notes != nil {
		for i := range p.notes.Comments {
			entries = append(entries, entry{comment: &p.notes.Comments[i], unsent: true})
		}
	}
	for i := range p.item.Comments {
		entries = append(entries, entry{comment: &p.item.Comments[i]})
	}
	return entries
}

func (p *Page) takesComments() bool { return p.notes != nil && p.item.Status.Waiting() }

func commentLines(e entry, width int, open bool) []styled.Line {
	c, when := e.comment, fmt.Sprintf("rev %d", e.comment.Rev)
	if e.unsent {
		when = "unsent"
	}
	head := styled.New(fmt.Sprintf("● %-6s ", when), themes.Accent.Bold()).Add(c.Path+"  ", themes.Style{})
	if c.Locator != "" {
		head = head.Add(c.Locator+"  ", themes.Accent.Style())
	}
	if fate := c.Fate(); fate != "" {
		head = head.Add(fate+"  ", map[bool]themes.Ink{true: themes.Good, false: themes.Warning}[c.Now.Touched].Style())
	}
	if !open {
		return []styled.Line{head.Add(kit.OneLine(c.Text), themes.Style{})}
	}
	const textRows = 12
	text := kit.LimitRows(kit.WrapTextBeside(kit.Muted("  "+c.By+": "), c.Text, width), textRows, width, "…")
	return append([]styled.Line{styled.Join(head, kit.Muted(kit.OneLine(c.Quote)))}, text...)
}

// anchorIn returns a comment's place in a file's diff, if it is on one of its two
// versions, or has been followed there.
func anchorIn(f *file, c *stored.Comment) (view.Anchor, bool) {
	for _, old := range []bool{f.change.After == "", true} {
		anchor := view.Anchor{Locator: c.Locator, Old: old}
		switch path, hash := f.version(anchor); {
		case c.Now != nil && c.Now.Cite == place.Cite(path, hash, c.Now.Locator):
			return view.Anchor{Locator: c.Now.Locator, Old: old}, true
		case path == c.Path && hash == c.Hash:
			return anchor, true
		}
	}
	return view.Anchor{}, false
}

func (p *Page) anchors(f *file) []view.Anchor {
	var anchors []view.Anchor
	for _, e := range p.comments() {
		if anchor, here := anchorIn(f, e.comment); here {
			anchors = append(anchors, anchor)
		}
	}
	return anchors
}

// goToComment reports false if the comment is on no version that this page shows.
func (p *Page) goToComment(c *stored.Comment) bool {
	for i, f := range p.files {
		if anchor, here := anchorIn(f, c); here && f.view != nil {
			p.switchTo(i)
			f.view.GoTo(anchor)
			return true
		}
	}
	return false
}

// stepComment goes round the comments, in the order that they are listed.
func (p *Page) stepComment(step int) tea.Cmd {
	comments := p.comments()
	if len(comments) == 0 {
		return p.env.Say("There are no comments yet. " + keymap.Comment.Key() + " writes one on the place under the cursor")
	}
	if p.lastComment == 0 && step < 0 {
		p.lastComment = 1
	}
	p.lastComment = (p.lastComment-1+step+len(comments))%len(comments) + 1
	c := comments[p.lastComment-1].comment
	where := place.Name(c.Path, c.Locator)
	if !p.goToComment(c) {
		where += ", in another version"
	}
	return p.env.Say(fmt.Sprintf("● %d of %d, on %s: %s", p.lastComment, len(comments), where, kit.OneLine(c.Text)))
}

func (p *Page) comment() tea.Cmd {
	anchor := p.file().view.Cursor()
	path, hash := p.file().version(anchor)
	return p.askComment(path, hash, anchor.Locator)
}

// askComment writes, changes or removes the unsent comment on a place.
func (p *Page) askComment(path string, hash stored.Hash, locator string) tea.Cmd {
	if !p.takesComments() {
		return p.env.Say("Comments go with a verdict, and this edit has had one")
	}
	here := func(c stored.Comment) bool { return c.Path == path && c.Hash == hash && c.Locator == locator }
	form := &kit.Form{Env: p.env, Title: "Comment on " + place.Name(path, locator), Input: kit.NewTextArea("●", ""), Verb: "keep", AtBottom: true}
	if i := slices.IndexFunc(p.notes.Comments, here); i >= 0 {
		form.Title, form.Input = form.Title+" (clear it to remove it)", kit.NewTextArea("●", p.notes.Comments[i].Text)
	}
	desk, item := p.env.Desk, p.item
	form.Submit = func(text string) tea.Cmd {
		p.viewKeys.DropRange(p.file().view)
		p.env.Close(form)
		if p.notes.Comments = slices.DeleteFunc(p.notes.Copy().Comments, here); text != "" {
			// The quote is filled in when it is stored, so a verdict can follow at once.
			p.notes.Comments = append(p.notes.Comments, desk.Edits.NewComment(item, path, hash, locator, text))
			p.env.Confirm("Comment kept. It goes to " + item.Agent + " with your verdict.")
		}
		return p.notes.Keep(p.env)
	}
	return p.env.Open(form)
}
