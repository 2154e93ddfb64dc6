package html

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// gatherNotes takes out of the body the footnotes that the content refers to.
func (d *document) gatherNotes(body, content *html.Node) {
	var references []*html.Node
	targets := map[string]*html.Node{} // each comes after a reference to it, which a link back does not
	for n := range body.Descendants() {
		id := "#" + cmp.Or(attribute(n, "id"), attribute(n, "name"))
		if target, isAwaited := targets[id]; isAwaited && target == nil {
			targets[id] = n
		}
		if isNoteReference(n) {
			references, targets[attribute(n, "href")] = append(references, n), targets[attribute(n, "href")]
		}
	}
	d.noteLabels = map[*html.Node]string{}
	labels := map[*html.Node]string{}
	for _, reference := range references {
		note := noteAt(targets[attribute(reference, "href")])
		if note == nil || !isWithin(reference, func(n *html.Node) bool { return n == content }) || isWithin(reference, func(n *html.Node) bool { return n == note }) {
			continue
		}
		if labels[note] == "" {
			d.notes = append(d.notes, note)
			labels[note] = strconv.Itoa(len(d.notes))
		}
		d.noteLabels[reference] = labels[note]
	}
	for _, note := range d.notes {
		note.Parent.RemoveChild(note)
	}
	for _, note := range d.notes {
		remove(note, func(n *html.Node) bool { return d.noteLabels[n] == "" && isNoteMark(n) })
	}
}

func isNoteReference(n *html.Node) bool {
	if n.DataAtom != atom.A {
		return false
	}
	href := attribute(n, "href")
	return len(href) > 1 && href[0] == '#' && (attribute(n, "role") == "doc-noteref" || isNamed(n, "footnote", "noteref", "fnref") ||
		strings.HasPrefix(href, "#_ftn") || n.Parent.DataAtom == atom.Sup || n.FirstChild != nil && n.FirstChild.DataAtom == atom.Sup)
}

// noteAt returns the note that a link's target is, or is the mark of.
func noteAt(target *html.Node) *html.Node {
	for target != nil && !isBlock(target) {
		target = target.Parent
	}
	if target == nil || !is(atom.Li, atom.P, atom.Aside, atom.Div)(target) || find(target, isHeading) != nil {
		return nil
	}
	return target
}

// isNoteMark finds a note's own number, and its links back to the text.
func isNoteMark(n *html.Node) bool {
	if n.DataAtom == atom.A && strings.HasPrefix(attribute(n, "href"), "#") {
		return strings.Trim(textOf(n), "0123456789[].^↑↩\ufe0e\ufe0f ") == ""
	}
	return isNamed(n, "backlink", "backref", "backrefs") || hasClass(n, "label")
}

func (f *flow) writeNotes() {
	for i, note := range f.notes {
		runs := f.flatten(note, markdown.Run{})
		f.write(func(w *markdown.Writer) { w.Footnote(strconv.Itoa(i+1), runs...) })
	}
}
