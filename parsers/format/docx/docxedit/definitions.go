package docxedit

import (
	"slices"
	"strconv"

	"docket/parsers/format/docx/wml"
)

// style returns the id of the file's style that has the name of one in the source. That is copied if there is none.
func (c *copier) style(id string) string {
	return c.source.once("style", id, func() string {
		style := c.source.file.styleWithID(id)
		if style == nil {
			return id
		} else if own := c.styleWithID(id); own != nil && own.Child("name").Val() == style.Child("name").Val() {
			return id
		} else if own := c.styleNamed(style.Child("name").Val()); own != nil {
			return own.Attr("styleId")
		}
		free := id
		for c.styleWithID(free) != nil {
			free += "0"
		}
		c.source.known[[2]string{"style", id}] = free
		if twin, styles := c.copyInto("styles", style); twin != nil {
			twin.Set("w:styleId", free)
			twin.Unset("default")
			styles.Append(twin)
		}
		return free
	})
}

// definition returns a list, and the levels that it uses. Either may be nil.
func (f *file) definition(id string) (list, levels *wml.Elem) {
	for _, e := range slices.Backward(f.beside("numbering").List()) {
		if e.Is("num") && e.Attr("numId") == id {
			list = e
		} else if e.Is("abstractNum") && list != nil && e.Attr("abstractNumId") == list.Child("abstractNumId").Val() {
			levels = e
		}
	}
	return list, levels
}

// list returns the id of the file's list that is one of the source's. That is copied if there is none.
func (c *copier) list(id string) string {
	return c.source.once("list", id, func() string {
		list, levels := c.source.file.definition(id)
		own, ownLevels := c.definition(id)
		if list == nil || levels == nil || own != nil && ownLevels != nil && wml.Spelling(list, levels) == wml.Spelling(own, ownLevels) {
			return id
		} else if same := c.listWithSameItems(id); same != "" {
			return same
		}
		numbering, err := c.ensure("numbering")
		if err != nil {
			c.err = err
			return id
		}
		highest := 0
		for _, e := range numbering.Children {
			highest = max(highest, e.Int("numId"), e.Int("abstractNumId"))
		}
		// Both are put in their places before their styles are copied, which may lead to other lists.
		free := strconv.Itoa(highest + 1)
		c.source.known[[2]string{"list", id}] = free
		heldList, heldLevels := wml.New(`<w:num w:numId="%s"/>`, free), wml.New("<w:abstractNum/>")
		last := func(names ...string) int {
			return len(slices.DeleteFunc(numbering.List(), func(e *wml.Elem) bool { return !e.Is(names...) }))
		}
		numbering.Insert(last("numPicBullet", "abstractNum"), heldLevels)
		numbering.Insert(last("numPicBullet", "abstractNum", "num"), heldList)
		list, _ = c.copyInto("numbering", list)
		list.Set("w:numId", free)
		list.Child("abstractNumId").Set("w:val", free)
		heldList.Replace(list)
		if shared := c.sameLevels(levels); shared != nil {
			list.Child("abstractNumId").Set("w:val", shared.Attr("abstractNumId"))
			heldLevels.Remove()
			return free
		}
		levels, _ = c.copyInto("numbering", levels)
		levels.Set("w:abstractNumId", free)
		levels.Drop("nsid")
		heldLevels.Replace(levels)
		return free
	})
}

// sameLevels returns the file's own copy of a list's levels, or nil.
func (c *copier) sameLevels(levels *wml.Elem) *wml.Elem {
	for _, e := range c.beside("numbering").Children {
		if e.Is("abstractNum") && e.Attr("abstractNumId") == levels.Attr("abstractNumId") && wml.Spelling(e) == wml.Spelling(levels) {
			return e
		}
	}
	return nil
}

// listWithSameItems finds a list that another program has numbered anew: most of its items, in the source, are in it here. It returns "" if there is none.
func (c *copier) listWithSameItems(id string) string {
	listOf := func(p *wml.Elem) string { return p.Child("pPr", "numPr", "numId").Val() }
	items, others := map[string]bool{}, map[string]bool{}
	for _, p := range c.source.file.body.Find("p") {
		if listOf(p) == id {
			items[p.Wording()] = true
		} else if listOf(p) != "" {
			others[p.Wording()] = true
		}
	}
	votes, best := map[string]int{}, ""
	for _, p := range c.body.Find("p") {
		if own := listOf(p); own != "" && own != "0" && !p.Fresh && items[p.Wording()] != others[p.Wording()] {
			votes[own] += map[bool]int{true: 1, false: -1}[items[p.Wording()]]
		}
	}
	for own, n := range votes {
		if n > votes[best] || n > 0 && n == votes[best] && own < best {
			best = own
		}
	}
	return best
}
