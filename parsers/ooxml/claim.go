package ooxml

import (
	"strconv"
	"strings"
)

// claims are what a reader has said of an element.
type claims uint8

const (
	claimedSelf claims = 1 << iota
	claimedText
	handedOver
)

// Claim says that a comparer answers for the element being there, and for some of its
// attributes: it will put any difference in them in words. Its other attributes, its text
// and its children are not claimed. All that is not claimed is left for package account.
func (n *Node) Claim(attrs ...string) *Node {
	if n == nil {
		return nil
	}
	n.claims |= claimedSelf
	for _, name := range attrs {
		n.Use(name)
	}
	return n
}

// Use claims the element and an attribute, and returns the value as Attr does.
func (n *Node) Use(name string) string { return n.use(n.lookUp(name, false)) }

// UseRelID is Use for an attribute such as r:id.
func (n *Node) UseRelID(name string) string { return n.use(n.lookUp(name, true)) }

func (n *Node) use(a *Attr) string {
	n.Claim()
	if a == nil {
		return ""
	}
	a.Claimed = true
	return a.Value
}

// UseBool is Use for a switch. A value that is neither true nor false is not claimed,
// and gives what an absent one does.
func (n *Node) UseBool(name string, absent bool) bool {
	n.Claim()
	on, ok := ParseBool(n.Attr(name))
	if !ok {
		return absent
	}
	n.Use(name)
	return on
}

// UseNumber is Use for a number. A value that is not one is not claimed.
func (n *Node) UseNumber(name string) (number float64, ok bool) {
	n.Claim()
	number, err := strconv.ParseFloat(strings.TrimSpace(n.Attr(name)), 64)
	if err != nil {
		return 0, false
	}
	n.Use(name)
	return number, true
}

// UseText claims the element and its own characters, and returns them.
func (n *Node) UseText() string {
	if n == nil {
		return ""
	}
	n.claims |= claimedSelf | claimedText
	return n.Text
}

// HandOver says that the element, with all that is in it, is accounted for apart from its parent.
func (n *Node) HandOver() *Node {
	if n != nil {
		n.claims |= handedOver
	}
	return n
}

// Claimed reports whether the element's being there was claimed.
func (n *Node) Claimed() bool { return n.claims&claimedSelf != 0 }

// TextClaimed reports whether the element's own characters were claimed.
func (n *Node) TextClaimed() bool { return n.claims&claimedText != 0 }

// HandedOver reports whether HandOver was called.
func (n *Node) HandedOver() bool { return n.claims&handedOver != 0 }

// ParseBool reads a switch in any of Office's spellings.
func ParseBool(value string) (on, ok bool) {
	switch strings.TrimSpace(value) {
	case "1", "true", "on":
		return true, true
	case "0", "false", "off":
		return false, true
	}
	return false, false
}
