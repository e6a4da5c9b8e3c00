package formula

import "strings"

// shown is the inverse of Stored: a formula without the spellings that only a file has.
func shown(text string) string {
	if !strings.Contains(text, "_xl") {
		return text
	}
	var b strings.Builder
	for t := range Tokens(withOperators(text)) {
		name, local := cutPrefixFold(t.Text, localPrefix)
		switch {
		case t.Kind == Function && !local:
			name = FunctionName(name)
		case t.Kind == Name:
			name, _ = cutPrefixFold(name, passedPrefix)
			if bare, optional := cutPrefixFold(name, optionalPrefix); optional {
				name = "[" + bare + "]"
			}
		}
		b.WriteString(t.Prefix + name)
	}
	return b.String()
}

// withOperators puts # and @ for the functions that stand for them.
func withOperators(text string) string {
	if !strings.Contains(text, ".ANCHORARRAY(") && !strings.Contains(text, ".SINGLE(") {
		return text
	}
	root, err := parseTree(text)
	if err != nil {
		return text
	}
	var edits []textEdit
	root.Walk(func(n *Node) {
		name := FunctionName(n.Token.Text)
		if n.Kind != CallNode || len(n.Args) != 1 || name != "ANCHORARRAY" && name != "SINGLE" {
			return
		}
		arg, before, after := n.Args[0], "", ""
		if arg.Kind == OperatorNode {
			before, after = "(", ")"
		}
		if name == "SINGLE" {
			before = "@" + before
		} else {
			after += "#"
		}
		edits = append(edits, textEdit{n.Start, arg.Start, before}, textEdit{arg.End, n.End, after})
	})
	return spliced(text, edits)
}

// lacksPrefix reports whether a token calls a newer function by the name that Excel shows, which it does not know in a file.
func lacksPrefix(t Token, function string) bool {
	return len(t.Text) == len(function) && t.Prefix == "" && Prefix(function) != ""
}
