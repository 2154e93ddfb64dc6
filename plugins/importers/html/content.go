package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// mainContent strips a body of what surrounds its content, and returns the element
// that holds what is left. It removes only what marks itself as something else:
// scoring the prose, as a browser's reading mode does, loses short sections.
func mainContent(body *html.Node) *html.Node {
	remove(body, isNeverShown)
	p := page{contents: map[*html.Node]content{}}
	p.whole = p.measure(body)
	remove(body, p.isHidden)
	p.whole = p.measure(body)
	remove(body, p.isFurniture)
	p.whole = p.measure(body)
	remove(body, isControl)

	main := find(body, isMain)
	if main == nil || 2*p.contents[main].letters < p.whole.letters {
		return body
	}
	if title := find(body, is(atom.H1)); title != nil && find(main, is(atom.H1)) == nil && find(title, isMain) == nil {
		title.Parent.RemoveChild(title)
		main.InsertBefore(title, main.FirstChild)
	}
	return main
}

// A page knows what each of its elements holds.
type page struct {
	contents map[*html.Node]content
	whole    content
}

type content struct {
	letters, linked int // bytes of text in all, and in links
	hasMain         bool
	hasTitle        bool
	hasButton       bool
}

func (p *page) measure(n *html.Node) content {
	if n.Type == html.TextNode {
		return content{letters: len(strings.TrimSpace(n.Data))}
	}
	c := content{hasMain: isMain(n), hasTitle: n.DataAtom == atom.H1, hasButton: n.DataAtom == atom.Button}
	for child := range n.ChildNodes() {
		part := p.measure(child)
		c = content{c.letters + part.letters, c.linked + part.linked, c.hasMain || part.hasMain, c.hasTitle || part.hasTitle, c.hasButton || part.hasButton}
	}
	if n.DataAtom == atom.A && hasAttribute(n, "href") {
		c.linked = c.letters
	}
	p.contents[n] = c
	return c
}

// isEssential keeps a wrapper with a misleading name from taking the page with it.
func (p *page) isEssential(n *html.Node) bool {
	c := p.contents[n]
	if p.whole.hasMain && !isWithin(n, isMain) {
		return c.hasMain
	}
	prose := p.whole.letters - p.whole.linked
	return 2*(c.letters-c.linked) > prose || !p.whole.hasTitle && 2*c.letters > p.whole.letters && 2*p.whole.linked > p.whole.letters
}

func isMain(n *html.Node) bool { return n.DataAtom == atom.Main || attribute(n, "role") == "main" }

func isWithin(n *html.Node, matches func(*html.Node) bool) bool {
	for ancestor := range n.Ancestors() {
		if matches(ancestor) {
			return true
		}
	}
	return false
}

func isNeverShown(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Title, atom.Svg, atom.Canvas, atom.Iframe, atom.Noembed, atom.Noframes,
		atom.Audio, atom.Video, atom.Select, atom.Datalist, atom.Dialog, atom.Rp:
		return true
	}
	return false
}

func (p *page) isHidden(n *html.Node) bool {
	switch {
	case attribute(n, "role") == "tabpanel", attribute(n, "hidden") == "until-found":
		return false // one click shows it
	case hasAttribute(n, "hidden"), style(n, "display") == "none", style(n, "visibility") == "hidden":
		return true
	case attribute(n, "aria-hidden") == "true":
		return !p.isEssential(n) // a page does that to itself while a banner covers it
	}
	return hasClass(n, "sr-only", "visually-hidden", "screen-reader-text", "mw-editsection", "linenos", "lineno", "lnt", "gutter")
}

func (p *page) isFurniture(n *html.Node) bool {
	c, isArticle := p.contents[n], func(n *html.Node) bool {
		return isMain(n) || is(atom.Article, atom.Section, atom.Blockquote, atom.Figure)(n)
	}
	var marked bool
	switch role := attribute(n, "role"); {
	case n.DataAtom == atom.Nav, slices.Contains([]string{"navigation", "search", "menu", "menubar", "dialog", "alertdialog", "contentinfo"}, role):
		marked = true
	case !is(atom.Div, atom.Ul, atom.Ol, atom.Aside, atom.Header, atom.Footer, atom.Section, atom.Table, atom.Td)(n):
	case isConsent(n):
		marked = c.hasButton || isNamed(n, "banner")
	case n.DataAtom == atom.Header, role == "banner":
		marked = !c.hasTitle && !isWithin(n, isArticle) && (role == "banner" || c.linked > 0)
	case n.DataAtom == atom.Footer, n.DataAtom == atom.Div && (attribute(n, "id") == "footer" || hasClass(n, "footer")):
		marked = !isWithin(n, isArticle) && !isNamed(n, "footnotes")
	case n.DataAtom == atom.Aside, role == "complementary":
		marked = 2*c.linked > c.letters && !isWithin(n, isArticle)
	case n.DataAtom != atom.Section:
		marked = 2*c.linked > c.letters && !c.hasTitle &&
			isNamed(n, "nav", "navbar", "navigation", "navbox", "navheader", "navfooter", "menu", "sidebar", "breadcrumb", "breadcrumbs", "toc", "pagination", "share")
	}
	return marked && !p.isEssential(n)
}

func isConsent(n *html.Node) bool {
	names := strings.ToLower(attribute(n, "class") + " " + attribute(n, "id"))
	return n.DataAtom != atom.Section && (strings.Contains(names, "cookie") || strings.Contains(names, "consent") || strings.Contains(names, "gdpr"))
}

// isControl finds what is there to be clicked and not to be read.
func isControl(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Button: // an accordion has its headings in buttons, or its buttons in headings
		return (!isWithin(n, isHeading) || followsText(n)) && find(n, isHeading) == nil && !hasAttribute(n, "aria-controls")
	case atom.A:
		if strings.Contains(attribute(n, "href"), "#") && find(n, is(atom.Img)) == nil {
			text := strings.ToLower(textOf(n))
			return strings.Trim(text, "¶#§🔗\u200b\uf0c1") == "" || strings.HasPrefix(text, "skip to ")
		}
	}
	return false
}

func followsText(n *html.Node) bool {
	before := n.PrevSibling
	for before != nil && before.Type == html.TextNode && strings.TrimSpace(before.Data) == "" {
		before = before.PrevSibling
	}
	return before != nil && (before.Type == html.TextNode || textOf(before) != "")
}
