package ipynb

import (
	"cmp"
	"slices"
	"strings"

	"docket/parsers/align/pairing"
	"docket/parsers/doc"
	"docket/parsers/ops"
	"docket/parsers/ops/order"
	"docket/parsers/shape/text"
)

// A carrier makes the operations that bring an edit into another version. Each has as its Copy the JSON of the cell that it writes.
type carrier struct {
	*edit
	theirs pair
	plan   order.Plan
	// merged has their cells that an operation has already written, by their index.
	merged  map[int]string
	list    []ops.Op
	clashes []doc.Clash
}

func (c *carrier) add(kind ops.Kind, at, json string) {
	c.list = append(c.list, ops.Op{Kind: kind, At: at, Copy: &ops.Origin{Version: ops.Version{Data: []byte(json)}}})
}

// clash shows a cell of the base as each version has it: its source, or else what it gave.
func (c *carrier) clash(base int, output bool, why string) {
	show := func(n *jsonFile, i int) string {
		if i == order.None {
			return ""
		} else if !output {
			return sourceOf(n.cells[i])
		}
		cell, _ := unmarshal(quoteNonNumbers(n.cells[i])) // The notebook was parsed.
		outputs, _ := cell["outputs"].([]any)
		return readOutputs(outputs, outputPlace(i+1)).Content()
	}
	c.clashes = append(c.clashes, doc.Clash{
		Locator: step{order.Change{Ours: base}, output}.locator(), Why: why,
		Base: show(c.base, base), Ours: show(c.edited, c.cells.Other(pairing.Old, base)), Theirs: show(c.theirs.edited, c.theirs.cells.Other(pairing.Old, base)),
	})
}

// laidOut gives a value of ours the spacing of their file.
func (c *carrier) laidOut(value string, depth int) string {
	if c.edited.layout == c.theirs.edited.layout {
		return value
	}
	return c.theirs.edited.spaced(value, depth)
}

// changedByHand reports whether two cells differ by more than having been run.
func changedByHand(a, b string) bool {
	return sourceOf(a) != sourceOf(b) || slices.ContainsFunc([]string{"cell_type", "attachments"}, func(key string) bool { return !sameValue(member(a, key), member(b, key)) }) ||
		!sameValue(member(member(a, "metadata"), "tags"), member(member(b, "metadata"), "tags"))
}

func (c *carrier) rearrange(changes []order.Change) {
	c.plan = order.Merge(c.cells, c.theirs.cells, changes, func(a, b int) bool {
		ours, theirs := c.edited.cells[a], c.theirs.edited.cells[b]
		return !changedByHand(ours, theirs) && sameValue(member(ours, "outputs"), member(theirs, "outputs"))
	})
	for _, change := range c.plan.Clashes {
		c.clash(change.Base, false, "one moved this cell, and the other moved or removed it")
	}
	for _, change := range changes {
		if now := c.theirs.cells.Other(pairing.Old, change.Base); change.Kind == ops.Delete && now != order.None && changedByHand(c.base.cells[change.Base], c.theirs.edited.cells[now]) {
			c.clash(change.Base, false, "the edit removes a cell that has changed since")
		}
	}
	for _, a := range c.plan.Actions {
		if a.Kind != ops.Insert {
			op := ops.Op{Kind: a.Kind, At: locatorOf(a.At) + "-" + locatorOf(a.At+a.N-1), To: locatorOf(a.To)}
			c.list = append(c.list, op)
			continue
		}
		for i := range a.N {
			c.add(ops.Insert, locatorOf(a.At+i), c.laidOut(c.edited.cells[a.Ours+i], cellDepth))
		}
	}
}

func (c *carrier) write(s step) {
	if s.Base == order.None {
		root, collided := c.mergeObjects(c.base.root, c.edited.root, c.theirs.edited.root, 0, func(string) bool { return true })
		if slices.Contains(collided, "metadata.kernelspec.name") {
			kernel := func(n *jsonFile) string { return member(member(member(n.root, "metadata"), "kernelspec"), "name") }
			c.clashes = append(c.clashes, doc.Clash{Why: "both changed the kernel", Base: kernel(c.base), Ours: kernel(c.edited), Theirs: kernel(c.theirs.edited)})
		} else if slices.ContainsFunc(collided, func(key string) bool {
			return strings.HasPrefix(key, "metadata.widgets") || !strings.HasPrefix(key, "metadata.")
		}) {
			c.clashes = append(c.clashes, doc.Clash{Why: "both changed the notebook's " + collided[0]})
		}
		c.add(ops.Write, "", root)
		return
	}
	base, ours, now := c.base.cells[s.Base], c.edited.cells[s.Ours], c.theirs.cells.Other(pairing.Old, s.Base)
	if now == order.None {
		if !s.output && changedByHand(base, ours) {
			c.clash(s.Base, false, "the cell is gone from the current file")
		}
		return
	}
	theirs := cmp.Or(c.merged[now], c.theirs.edited.cells[now])
	cell, collided := c.mergeObjects(base, ours, theirs, cellDepth, func(key string) bool { return slices.Contains(ranKeys, key) == s.output })
	for _, key := range collided {
		if key == "source" {
			if source, ok := mergeLines(sourceOf(base), sourceOf(ours), sourceOf(theirs)); ok {
				cell = c.theirs.edited.withSource(cell, source)
				continue
			}
		}
		// Counts, ids and timings differ from run to run, and theirs stand.
		if upkeep := key == "execution_count" || key == "id" || strings.HasPrefix(key, "metadata.") && key != "metadata.tags"; !upkeep {
			c.clash(s.Base, s.output, map[bool]string{false: "both changed this cell", true: "both changed this output"}[s.output])
			return
		}
	}
	c.merged[now] = cell
	c.add(ops.Write, locatorOf(c.plan.Theirs[now]), cell)
}

func mergeLines(base, ours, theirs string) (string, bool) {
	merged, clashes, err := text.Editor("").Merge([]byte(base), []byte(ours), []byte(theirs))
	return string(merged), err == nil && clashes == nil
}

// mergeObjects returns their object with our changes to the keys that are wanted. It lists, by their
// paths, the values that both changed in different ways, and leaves those as theirs has them.
func (c *carrier) mergeObjects(base, ours, theirs string, depth int, wanted func(key string) bool) (merged string, collided []string) {
	merged = theirs
	for _, key := range differingKeys(base, ours) {
		was, mine, now := member(base, key), member(ours, key), member(theirs, key)
		switch {
		case !wanted(key) || sameValue(mine, now):
			continue
		case sameValue(was, now):
			now = c.laidOut(mine, depth+1)
		case strings.HasPrefix(mine, "{") && strings.HasPrefix(now, "{"):
			var inner []string
			now, inner = c.mergeObjects(was, mine, now, depth+1, func(string) bool { return true })
			for _, path := range inner {
				collided = append(collided, key+"."+path)
			}
		default:
			collided = append(collided, key)
		}
		merged = c.theirs.edited.with(merged, depth, key, now)
	}
	return merged, collided
}

// differingKeys lists those of two objects whose values differ, however they are written.
func differingKeys(a, b string) (keys []string) {
	if a == b {
		return nil
	}
	values := map[string][2]string{}
	for side, object := range []string{a, b} {
		for _, s := range spansOf(object) {
			both := values[s.key]
			both[side] = object[s.value:s.end]
			values[s.key] = both
		}
	}
	for key, both := range values {
		if !sameValue(both[0], both[1]) && (key != "source" || sourceOf(a) != sourceOf(b)) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func sameValue(a, b string) bool {
	if a == b || a == "" || b == "" {
		return a == b
	}
	both, err := unmarshal(quoteNonNumbers(`{"a":` + a + `,"b":` + b + `}`))
	return err == nil && digest(both["a"]) == digest(both["b"])
}
