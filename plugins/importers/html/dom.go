package html

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func attribute(n *html.Node, key string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return strings.TrimSpace(n.Attr[i].Val)
	}
	return ""
}

func hasAttribute(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func hasClass(n *html.Node, classes ...string) bool {
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}

// isNamed reports whether one of the words is in an element's class or id, as "nav" is in "site-nav".
func isNamed(n *html.Node, words ...string) bool {
	for _, key := range [...]string{"class", "id"} {
		for word := range strings.FieldsFuncSeq(attribute(n, key), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if slices.Contains(words, strings.ToLower(word)) {
				return true
			}
		}
	}
	return false
}

// style returns the value of a property in an element's own style.
func style(n *html.Node, property string) string {
	for declaration := range strings.SplitSeq(attribute(n, "style"), ";") {
		if name, value, _ := strings.Cut(declaration, ":"); strings.EqualFold(strings.TrimSpace(name), property) {
			value, _, _ = strings.Cut(value, "!")
			return strings.ToLower(strings.TrimSpace(value))
		}
	}
	return ""
}

func is(tags ...atom.Atom) func(*html.Node) bool {
	return func(n *html.Node) bool { return slices.Contains(tags, n.DataAtom) }
}

// find returns the first match below a node, or nil.
func find(root *html.Node, matches func(*html.Node) bool) *html.Node {
	for n := range root.Descendants() {
		if matches(n) {
			return n
		}
	}
	return nil
}

// remove takes out the matching elements below a node.
func remove(parent *html.Node, matches func(*html.Node) bool) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		if n.Type == html.ElementNode && matches(n) {
			parent.RemoveChild(n)
		} else {
			remove(n, matches)
		}
		n = next
	}
}

// textOf returns the text below a node, on one line.
func textOf(root *html.Node) string {
	return strings.Join(strings.Fields(verbatim(root)), " ")
}

// verbatim returns the text below a node, with the lines that its elements make.
func verbatim(root *html.Node) string {
	var b strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		} else if n.DataAtom == atom.Br || (isBlock(n) || isSecondSample(n)) && b.Len() > 0 && !strings.HasSuffix(b.String(), "\n") {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func isSecondSample(n *html.Node) bool {
	return n.DataAtom == atom.Code && n.Parent.DataAtom == atom.Pre && n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Code
}

// headingLevel is 0 for what is not a heading.
func headingLevel(n *html.Node) int {
	return 1 + slices.Index([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}, n.DataAtom)
}

func isHeading(n *html.Node) bool { return headingLevel(n) > 0 }

func isBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Caption, atom.Center, atom.Dd, atom.Details, atom.Div, atom.Dl, atom.Dt,
		atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Li, atom.Main,
		atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		return true
	}
	return isHeading(n)
}
