package ooxml

import (
	"iter"
	"strconv"
	"strings"
)

// A Node is an XML element. Names have no prefix, so Strict and Transitional
// files read alike. A nil Node has no attributes, text or children.
type Node struct {
	Name        string
	text        string
	attributes  []attribute
	first, next *Node
}

type attribute struct {
	name, value string
	prefixed    bool
}

// Attr returns the value of an attribute, or "".
func (n *Node) Attr(name string) string { return n.attribute(name, false) }

// Ref is [Node.Attr] for the id of a relation. That has a prefix, and may stand
// beside an attribute of the same name that has none.
func (n *Node) Ref(name string) string { return n.attribute(name, true) }

func (n *Node) attribute(name string, prefixed bool) string {
	if n != nil {
		for _, a := range n.attributes {
			if a.name == name && (a.prefixed || !prefixed) {
				return a.value
			}
		}
	}
	return ""
}

// Int returns an attribute that is a whole number of 32 bits, or else the fallback.
func (n *Node) Int(name string, fallback int) int {
	if value := n.Attr(name); value != "" {
		if number, err := strconv.ParseInt(value, 10, 32); err == nil {
			return int(number)
		}
	}
	return fallback
}

// Is reports whether an attribute is true.
func (n *Node) Is(name string) bool {
	value := n.Attr(name)
	return value == "1" || value == "true" || value == "on"
}

// Text returns the text of an element that has no children.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Children returns the elements directly within n.
func (n *Node) Children() iter.Seq[*Node] { return n.All("") }

// All returns the children that have the name.
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for child := n.first; child != nil; child = child.next {
			if (name == "" || child.Name == name) && !yield(child) {
				return
			}
		}
	}
}

// Child follows the first child of each name in turn.
func (n *Node) Child(names ...string) *Node {
	for _, name := range names {
		if n == nil {
			break
		}
		for n = n.first; n != nil && n.Name != name; {
			n = n.next
		}
	}
	return n
}

// Val returns the attribute "val" of a child, which is how most settings are written.
func (n *Node) Val(names ...string) string { return n.Child(names...).Attr("val") }

// Find returns the elements of a name at any depth, but not those within another.
func (n *Node) Find(name string) (found []*Node) {
	for child := range n.Children() {
		if child.Name == name {
			found = append(found, child)
		} else {
			found = append(found, child.Find(name)...)
		}
	}
	return found
}

// Words returns the text of the paragraphs within n, on one line.
func (n *Node) Words() string {
	var text strings.Builder
	n.writeWords(&text)
	return strings.Join(strings.Fields(text.String()), " ")
}

func (n *Node) writeWords(text *strings.Builder) {
	for child := range n.Children() {
		switch child.Name {
		case "t", "v":
			text.WriteString(child.text)
		case "p", "br", "pt":
			text.WriteByte(' ')
		}
		child.writeWords(text)
	}
}
