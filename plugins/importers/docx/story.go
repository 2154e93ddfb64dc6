package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// A story is one flow of paragraphs: the body, a cell, a text box or a note.
type story struct {
	*document
	relations *ooxml.Relations
	blocks    []office.Block
	// runs are those of the paragraph being read, and floating what is anchored in it.
	runs     []markdown.Run
	floating []office.Block
	fields   []field
	items    []marker // those still open, outermost first
}

// read returns the blocks of another story, which is within an element.
func (d *document) read(parent *ooxml.Node, relations *ooxml.Relations) []office.Block {
	s := story{document: d, relations: relations}
	for node := range parent.Children() {
		s.block(node)
	}
	return s.end()
}

func (s *story) end() []office.Block {
	s.flush()
	return s.blocks
}

// flush ends a paragraph whose mark was deleted, when no other follows for it to join.
func (s *story) flush() {
	if len(s.runs)+len(s.floating) > 0 {
		s.blocks = append(append(s.blocks, office.Prose(0, s.runs)...), s.floating...)
		s.runs, s.floating = nil, nil
	}
}

func (s *story) block(node *ooxml.Node) {
	switch node.Name {
	case "p":
		s.paragraph(node)
	case "tbl":
		s.flush()
		s.blocks, s.items = append(s.blocks, s.table(node)...), nil
	case "altChunk":
		s.LeaveOut("embedded documents", "open the file in Word and save it, which merges them in")
	case "sdt", "sdtContent", "customXml", "ins", "moveTo":
		for child := range node.Children() {
			s.block(child)
		}
	}
}

func (s *story) paragraph(node *ooxml.Node) {
	properties := node.Child("pPr")
	style := s.styles.get(cmp.Or(properties.Val("pStyle"), s.styles.normal))
	inContents := s.field().inContents
	for child := range node.Children() {
		s.inline(child, style.look, "")
	}
	inContents = inContents || s.field().inContents
	s.endFields()
	if isDeleted(properties.Child("rPr")) {
		return // it joins the next
	}
	if inContents && isContentsEntry(style.name) || style.name == "tocheading" || style.name == "contentsheading" {
		s.runs = nil // the headings say it all again
	}
	style.layout = style.layout.with(properties)
	switch mark := s.styles.runLook(style.look, properties.Child("rPr")); {
	case !markdown.IsBlank(s.runs):
		s.add(style.layout, properties)
	case mark.has(hidden):
	case len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].Kind == office.CodeLine:
		s.blocks = append(s.blocks, office.Block{Kind: office.CodeLine, Runs: s.Text("")})
	default:
		s.numbering.next(style.layout) // a blank item has a number too
	}
	s.blocks, s.runs, s.floating = append(s.blocks, s.floating...), nil, nil
}

func isDeleted(properties *ooxml.Node) bool {
	return properties.Child("del") != nil || properties.Child("moveFrom") != nil
}

func isContentsEntry(style string) bool {
	return slices.Contains([]string{"toc", "contents", "tableoffigures"}, strings.TrimRight(style, "0123456789"))
}

// add makes a block of the paragraph's runs.
func (s *story) add(paragraph layout, properties *ooxml.Node) {
	m, isNumbered := s.numbering.next(paragraph)
	block := office.Block{Kind: paragraph.kind, Runs: s.runs}
	isHeading := paragraph.kind == office.Title || paragraph.outline >= 0 && paragraph.outline < bodyLevel
	switch {
	case isHeading && strings.TrimSpace(markdown.Plain(s.runs)) != "":
		if block.Runs = s.labelled(m.label); paragraph.kind != office.Title {
			block.Kind, block.Level = office.Heading, paragraph.outline+1
		}
		block.Runs = markdown.Without(s.styles.get(properties.Val("pStyle")).on, block.Runs)
	case isNumbered && !m.isBlank:
		m.indent = indentOf(properties, m.indent)
		s.blocks = append(s.blocks, s.item(m))
		return
	case office.IsCode(s.runs):
		s.closeItems(max(paragraph.indent, m.indent))
		s.blocks = append(s.blocks, office.Block{Kind: office.CodeLine, Level: len(s.items), Runs: s.runs})
		return
	case paragraph.kind != office.Quote:
		s.prose(max(paragraph.indent, m.indent))
		return
	case len(s.blocks) > 0 && slices.Contains([]office.Kind{office.Quote, office.MoreQuote}, s.blocks[len(s.blocks)-1].Kind):
		block.Kind = office.MoreQuote
	}
	s.blocks, s.items = append(s.blocks, block), nil
}

func (s *story) labelled(label string) []markdown.Run {
	if label == "" {
		return s.runs
	}
	return append(s.Text(label+" "), s.runs...)
}

// sameIndent is how far two indents may differ and look alike.
const sameIndent = 100

// item nests by level within one list. Between lists it nests by indent, since
// styles such as List Bullet 2 are each the first level of a list of their own.
func (s *story) item(m marker) office.Block {
	depth := slices.IndexFunc(s.items, func(open marker) bool {
		if open.list == m.list && open.level != m.level || max(open.indent-m.indent, m.indent-open.indent) <= sameIndent {
			return open.level >= m.level
		}
		return open.indent > m.indent || open.list == m.list && m.number != markdown.Bullet
	})
	if depth < 0 {
		depth = min(len(s.items), listLevels)
	}
	s.items = append(s.items[:depth], m)
	if !m.isPlain {
		return office.ListItem(depth, markdown.Bullet, s.labelled(m.label))
	}
	return office.ListItem(depth, m.number, s.runs)
}

// prose puts a paragraph under the item that it is indented to, if there is one.
func (s *story) prose(indent int) {
	s.closeItems(indent)
	for _, block := range office.Prose(len(s.items)+max(indent, 0)/(usualIndent/2), s.runs) {
		if block.Kind == office.Paragraph && len(s.items) > 0 {
			block.Kind, block.Level = office.Continuation, len(s.items)-1
		}
		s.blocks = append(s.blocks, block)
	}
}

// closeItems leaves open the items that a paragraph with the indent is within.
func (s *story) closeItems(indent int) {
	s.items = slices.DeleteFunc(s.items, func(open marker) bool { return indent <= 0 || open.indent > indent+sameIndent })
}
