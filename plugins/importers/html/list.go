package html

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// maxDepth is how far items and quotes are indented. What lies deeper is kept at that depth.
const maxDepth = 16

func (f *flow) list(list *html.Node, like markdown.Run) {
	adoptSublists(list)
	number := numberIn(list, "start", 1)
	for n := range list.ChildNodes() {
		switch {
		case n.DataAtom != atom.Li:
			f.node(n, like)
		case list.DataAtom == atom.Ol:
			number = numberIn(n, "value", number)
			f.item(n, number, like)
			number++
		default:
			f.item(n, markdown.Bullet, like)
		}
	}
}

// adoptSublists moves a list that editors put after an item into that item.
func adoptSublists(list *html.Node) {
	var item *html.Node
	for n := list.FirstChild; n != nil; {
		next := n.NextSibling
		if n.DataAtom == atom.Li {
			item = n
		} else if item != nil && is(atom.Ul, atom.Ol)(n) {
			list.RemoveChild(n)
			item.AppendChild(n)
		}
		n = next
	}
}

// numberIn returns an attribute that is a count, or else the usual value.
func numberIn(n *html.Node, key string, usual int) int {
	if value := attribute(n, key); value != "" {
		if number, err := strconv.ParseUint(value, 10, 24); err == nil {
			return int(number)
		}
	}
	return usual
}

func (f *flow) item(n *html.Node, number int, like markdown.Run) {
	f.endParagraph()
	marker := "- "
	if number != markdown.Bullet {
		marker = strconv.Itoa(number) + ". "
	}
	if f.flat || f.depth >= maxDepth {
		f.text(marker, markdown.Run{})
		f.children(unwrapped(n), like)
		f.endParagraph()
		return
	}
	inner := flow{document: f.document, depth: f.depth + 1, number: &number}
	if box := n.FirstChild; box != nil && hasClass(box, "checkbox-on", "checkbox-off") {
		inner.text(checkbox(hasClass(box, "checkbox-on")), like) // Notion draws it with a style sheet
		n.RemoveChild(box)
	} else if n.Parent != nil && hasClass(n.Parent, "inline-task-list") {
		inner.text(checkbox(hasClass(n, "checked")), like) // and so does Confluence
	}
	inner.children(n, styled(n, like))
	inner.endParagraph()
	if len(inner.blocks) == 0 {
		return
	}
	indent, first, rest := strings.Repeat(" ", len(marker)), inner.blocks[0], inner.blocks[1:]
	text := first.markdown
	switch {
	case !first.isText:
		text = marker + strings.TrimPrefix(prefixed(indent, joined(inner.blocks)), indent)
	case len(rest) == 0:
	case strings.HasPrefix(rest[0].markdown, "- "), strings.HasPrefix(rest[0].markdown, "1. "): // only these may follow text directly
		text += "\n" + prefixed(indent, joined(rest))
	default:
		text += "\n\n" + prefixed(indent, joined(rest))
	}
	sign := f.signFor(number)
	f.append(block{markdown: marker[:len(marker)-2] + sign + text[len(marker)-1:], sign: sign, number: number})
}

// signFor changes the delimiter where the numbers skip, since only a new list shows that.
func (f *flow) signFor(number int) string {
	if number == markdown.Bullet {
		return "-"
	}
	if n := len(f.blocks); n > 0 {
		if last := f.blocks[n-1]; last.sign == "." && last.number+1 != number || last.sign == ")" && last.number+1 == number {
			return ")"
		}
	}
	return "."
}

// unwrapped keeps an item's first paragraph on the line of its marker.
func unwrapped(item *html.Node) *html.Node {
	if first := find(item, isBlock); first != nil && first.DataAtom == atom.P {
		first.DataAtom = atom.Span
	}
	return item
}
