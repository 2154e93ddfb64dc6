package render

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A finisher turns sanitised HTML into what the app expects.
type finisher struct {
	Page
	outline []Heading
	ids     map[string]int // how often each was asked for
	targets map[okf.Link]Target
	images  map[okf.Link]Image
}

func newFinisher(page Page) *finisher {
	return &finisher{Page: page, outline: []Heading{}, ids: map[string]int{}, targets: map[okf.Link]Target{}, images: map[okf.Link]Image{}}
}

func (f *finisher) dropTitle(root *html.Node) {
	first := root.FirstChild
	for first != nil && first.Type == html.TextNode && strings.TrimSpace(first.Data) == "" {
		first = first.NextSibling
	}
	if first == nil || first.Type != html.ElementNode || first.Data != "h1" || okf.Fold(okf.OneLine(textOf(first))) != okf.Fold(f.Title) {
		return
	}
	root.RemoveChild(first)
}

func (f *finisher) finishChildren(parent *html.Node) {
	var next *html.Node
	for node := parent.FirstChild; node != nil; node = next {
		if next = node.NextSibling; node.Type == html.ElementNode {
			f.finish(node)
		}
	}
}

func (f *finisher) finish(node *html.Node) {
	f.finishChildren(node)
	id := cmp.Or(take(node, "id"), take(node, "name"))
	take(node, "name")
	if role := take(node, "role"); role != "" {
		set(node, "class", map[string]string{"doc-noteref": "footnote-ref", "doc-backlink": "footnote-backref", "doc-endnotes": "footnotes"}[role])
	}
	switch node.Data {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		f.heading(node, id)
		return
	case "a":
		f.link(node)
	case "img":
		f.image(node)
	case "pre":
		finishCode(node)
	case "table":
		finishTable(node)
	case "input":
		finishTask(node)
	case "div", "details":
		finishCallout(node)
	}
	if id != "" {
		set(node, "id", f.freeID(id))
	}
}

func (f *finisher) heading(node *html.Node, id string) {
	const maxTextBytes = 300
	// Site generators take a heading's id from "{#id}" at its end.
	if last := node.LastChild; last != nil && last.Type == html.TextNode && strings.HasSuffix(last.Data, "}") {
		if start := strings.LastIndex(last.Data, "{#"); start >= 0 {
			last.Data, id = strings.TrimRight(last.Data[:start], " "), last.Data[start:]
		}
	}
	text := okf.OneLine(okf.Truncate(textOf(node), maxTextBytes))
	id = f.freeID(cmp.Or(id, text))
	if set(node, "id", id); text != "" {
		f.outline = append(f.outline, Heading{int(node.Data[1] - '0'), text, id})
	}
}

// idOf gives a heading's text and GitHub's anchor for it the same id. The prefix
// keeps a page's ids apart from the app's, and from the properties of window.
func idOf(name string) string {
	return "md-" + okf.Slug(strings.Map(func(r rune) rune {
		if (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune("-_:", r) {
			return -1
		}
		return r
	}, name), "-")
}

// freeID numbers repeats, as GitHub does.
func (f *finisher) freeID(name string) string {
	base := idOf(name)
	id := base
	for f.ids[id] > 0 {
		id = base + "-" + strconv.Itoa(f.ids[base])
		f.ids[base]++
	}
	f.ids[id]++
	return id
}

// Code and tables scroll, so the keyboard must be able to reach them.
func finishCode(pre *html.Node) {
	set(pre, "tabindex", "0")
	language := strings.ToLower(take(pre, "lang"))
	if language == "" {
		return
	}
	set(pre, "data-language", language)
	if code := pre.FirstChild; code != nil && code.FirstChild != nil && code.FirstChild == code.LastChild && code.FirstChild.Type == html.TextNode {
		text := code.FirstChild.Data
		code.RemoveChild(code.FirstChild)
		highlight(language, text, func(class, part string) {
			holder := code
			if class != "" {
				holder = element("span", "class", "hl-"+class)
				code.AppendChild(holder)
			}
			holder.AppendChild(textNode(part))
		})
	}
}

func finishTable(table *html.Node) {
	scroller := element("div", "class", "table", "tabindex", "0")
	table.Parent.InsertBefore(scroller, table)
	table.Parent.RemoveChild(table)
	scroller.AppendChild(table)
}

func finishTask(input *html.Node) {
	label := "To do"
	if _, checked := get(input, "checked"); checked {
		label = "Done"
	}
	if set(input, "disabled", "", "aria-label", label); take(input, "type") == "checkbox" {
		set(input, "type", "checkbox")
	} else {
		input.Parent.RemoveChild(input)
	}
}

func finishCallout(box *html.Node) {
	if _, ok := get(box, "data-callout"); !ok {
		return
	}
	set(box, "class", "callout")
	if title := box.FirstChild; title != nil && title.Type == html.ElementNode {
		set(title, "class", "callout-title")
	}
}
