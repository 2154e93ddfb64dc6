package docx

import (
	"strconv"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// notes are a document's footnotes, endnotes and comments, which all become
// footnotes. One that no remaining text cites is left out.
type notes struct {
	all   map[noteKey]*note
	cited []*note
	count map[string]int // by the prefix of their labels
}

type noteKey struct{ kind, id string }

type note struct {
	node      *ooxml.Node
	relations *ooxml.Relations
	label     string // empty until it is cited
}

func readNotes(file *ooxml.Package, main *ooxml.Relations) *notes {
	n := &notes{all: map[noteKey]*note{}, count: map[string]int{}}
	for _, kind := range []string{"footnote", "endnote", "comment"} {
		part := main.OfKind(kind + "s")
		for node := range file.XML(part).All(kind) {
			n.all[noteKey{kind, node.Attr("id")}] = &note{node: node, relations: file.Relations(part)}
		}
	}
	return n
}

func (s *story) cite(kind string, reference *ooxml.Node) {
	n := s.notes.all[noteKey{kind, reference.Attr("id")}]
	if n == nil || n.label == "" && n.node.Words() == "" && len(n.node.Find("drawing")) == 0 {
		delete(s.notes.all, noteKey{kind, reference.Attr("id")})
		return
	}
	if n.label == "" {
		prefix := ""
		if kind == "comment" {
			prefix = "comment-"
		}
		s.notes.count[prefix]++
		n.label, s.notes.cited = prefix+strconv.Itoa(s.notes.count[prefix]), append(s.notes.cited, n)
	}
	s.runs = s.Append(s.runs, markdown.Run{Note: n.label})
}

func (d *document) citedNotes() (blocks []office.Block) {
	for len(d.notes.cited) > 0 { // a note may cite another
		n := d.notes.cited[0]
		d.notes.cited = d.notes.cited[1:]
		runs := office.Flatten(d.read(n.node, n.relations))
		if n.node.Name == "comment" {
			runs = append(d.Text(office.Remark(n.node.Attr("author"))), runs...)
		}
		blocks = append(blocks, office.Block{Kind: office.Footnote, Label: n.label, Runs: runs})
	}
	return blocks
}
