package html

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// children adds what is in an element. like has the style and link that apply to it.
func (f *flow) children(parent *html.Node, like markdown.Run) {
	for n := parent.FirstChild; n != nil && f.err == nil; n = n.NextSibling {
		f.node(n, like)
	}
}

func (f *flow) node(n *html.Node, like markdown.Run) {
	switch {
	case n.Type == html.TextNode:
		f.text(n.Data, like)
	case n.Type != html.ElementNode:
	case isBlock(n):
		f.endParagraph()
		f.block(n, styled(n, like))
		f.endParagraph()
	default:
		f.inline(n, styled(n, like))
	}
}

func (f *flow) block(n *html.Node, like markdown.Run) {
	switch {
	case n.DataAtom == atom.Pre:
		f.code(n)
	case n.DataAtom == atom.Table:
		f.table(n, like)
	case is(atom.Ul, atom.Ol, atom.Menu)(n):
		f.list(n, like)
	case n.DataAtom == atom.Li:
		f.item(n, markdown.Bullet, like)
	case f.flat:
		f.children(n, like)
	case isHeading(n):
		runs := markdown.Without(markdown.Bold, f.flatten(n, like))
		for i := range runs {
			if strings.HasPrefix(runs[i].Link, "#") { // to the heading itself
				runs[i].Link = ""
			}
		}
		f.write(func(w *markdown.Writer) { w.Heading(headingLevel(n), runs...) })
	case n.DataAtom == atom.Blockquote && f.depth < maxDepth:
		quote := flow{document: f.document, depth: f.depth + 1}
		quote.children(n, like)
		f.append(block{markdown: prefixed("> ", quote.String())})
	default:
		f.children(n, like)
	}
}

func (f *flow) inline(n *html.Node, like markdown.Run) {
	switch n.DataAtom {
	case atom.Br:
		f.add(markdown.Text("\n"))
	case atom.Img:
		if address := f.imageAddress(n); address != "" {
			f.add(markdown.Run{Text: attribute(n, "alt"), Image: address, Link: like.Link})
		} else {
			f.text(attribute(n, "alt"), like)
		}
	case atom.A:
		if label, isNote := f.noteLabels[n]; isNote {
			f.add(markdown.Run{Note: label})
			return
		}
		like.Link = cmp.Or(f.address(attribute(n, "href")), like.Link)
		f.children(n, like)
	case atom.Input:
		if attribute(n, "type") == "checkbox" && n.Parent.DataAtom != atom.Div {
			f.text(checkbox(hasAttribute(n, "checked")), like)
		}
	case atom.Q:
		f.text("“", like)
		f.children(n, like)
		f.text("”", like)
	case atom.Sup:
		if isExponent(n) {
			f.text("^", like)
		}
		f.children(n, like)
	case atom.Math:
		f.formula(n, like)
	default:
		f.children(n, like)
	}
}

func checkbox(isChecked bool) string {
	if isChecked {
		return "☑ "
	}
	return "☐ "
}

// isExponent keeps 10<sup>6</sup> from reading as 106.
func isExponent(sup *html.Node) bool {
	text := textOf(sup)
	return strings.ContainsAny(text, "0123456789nxik") && len(text) < 12 && text != "nd" && find(sup, is(atom.A)) == nil
}

// formula prefers the source of MathML, as its elements' text alone loses the structure.
func (f *flow) formula(n *html.Node, like markdown.Run) {
	source := attribute(n, "alttext")
	if annotation := find(n, is(atom.Annotation)); annotation != nil {
		source = textOf(annotation)
	}
	like.Style |= markdown.Code
	f.text(cmp.Or(source, textOf(n)), like)
}

func styled(n *html.Node, like markdown.Run) markdown.Run {
	switch n.DataAtom {
	case atom.B, atom.Strong, atom.Dt, atom.Summary:
		like.Style |= markdown.Bold
	case atom.I, atom.Em, atom.Var, atom.Cite, atom.Dfn:
		like.Style |= markdown.Italic
	case atom.S, atom.Del, atom.Strike:
		like.Style |= markdown.Strike
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		like.Style |= markdown.Code
	}
	if !hasAttribute(n, "style") {
		return like
	}
	switch style(n, "font-weight") {
	case "bold", "bolder", "600", "700", "800", "900":
		like.Style |= markdown.Bold
	case "normal", "400":
		like.Style &^= markdown.Bold
	}
	if style(n, "font-style") == "italic" {
		like.Style |= markdown.Italic
	}
	if strings.Contains(style(n, "text-decoration"), "line-through") {
		like.Style |= markdown.Strike
	}
	return like
}

func (f *flow) code(pre *html.Node) {
	code := strings.TrimRight(strings.ReplaceAll(verbatim(pre), "\u00a0", " "), " \t\n")
	if f.flat {
		f.add(markdown.Run{Text: code, Style: markdown.Code})
	} else if f.spend(len(code)) {
		f.write(func(w *markdown.Writer) { w.Code(languageOf(pre), code) })
	}
}

// languageOf knows how the common highlighters mark a block, on it or just around it.
func languageOf(pre *html.Node) string {
	for _, n := range []*html.Node{find(pre, is(atom.Code)), pre, pre.Parent, cmp.Or(pre.Parent, pre).Parent} {
		if n == nil {
			continue
		}
		marks := strings.ReplaceAll(attribute(n, "class")+" "+attribute(n, "data-syntaxhighlighter-params"), "brush: ", "brush:")
		language := cmp.Or(attribute(n, "data-lang"), attribute(n, "data-language"))
		for mark := range strings.FieldsSeq(strings.ReplaceAll(marks, "sourceCode ", "language-")) {
			for _, prefix := range [...]string{"language-", "lang-", "highlight-source-", "highlight-", "brush:"} {
				if name, found := strings.CutPrefix(mark, prefix); found {
					language = cmp.Or(language, strings.TrimSuffix(name, ";"))
				}
			}
		}
		if language = strings.ToLower(language); language != "" && !slices.Contains([]string{"default", "none", "plain"}, language) {
			return language
		}
	}
	return ""
}
