package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

const (
	maxInheritance = 32
	// Outline levels run from 0 to 8, and 9 is that of body text.
	bodyLevel = 9
	unset     = -1
)

// A look is the formatting of text that matters here. A style sets only some of it.
type look struct {
	on, set markdown.Style
}

// These share a look's bits with the styles of markdown.
const (
	hidden markdown.Style = 1 << (7 - iota)
	raised
)

func (l look) with(over look) look { return look{l.on&^over.set | over.on, l.set | over.set} }

func (l look) has(style markdown.Style) bool { return l.on&style != 0 }

func (l *look) turn(style markdown.Style, on bool) {
	if l.set |= style; on {
		l.on |= style
	}
}

// A layout is the formatting of a paragraph that matters here.
type layout struct {
	kind          office.Kind
	outline       int
	list          string
	level, indent int
	// listStyle is the style that named the list. The list may give it its level.
	listStyle string
}

type style struct {
	look
	layout
	// name is in lower case and has no spaces.
	name string
}

type styles struct {
	definitions map[string]*ooxml.Node
	resolved    map[string]style
	normal      string
	// fontsMarkCode is false in a document that is all in a typewriter's font.
	fontsMarkCode bool
}

func readStyles(root *ooxml.Node) *styles {
	s := &styles{definitions: map[string]*ooxml.Node{}, resolved: map[string]style{}}
	for definition := range root.All("style") {
		s.definitions[definition.Attr("styleId")] = definition
		if definition.Is("default") && definition.Attr("type") == "paragraph" {
			s.normal = definition.Attr("styleId")
		}
	}
	s.fontsMarkCode = !office.IsMonospace(cmp.Or(
		s.definitions[s.normal].Child("rPr", "rFonts").Attr("ascii"), root.Child("docDefaults", "rPrDefault", "rPr", "rFonts").Attr("ascii")))
	return s
}

func (s *styles) get(id string) style { return s.resolve(id, 0) }

func (s *styles) resolve(id string, depth int) style {
	if known, found := s.resolved[id]; found {
		return known
	} else if id == "" || depth > maxInheritance {
		return style{layout: layout{outline: bodyLevel, level: unset, indent: unset}}
	}
	definition := s.definitions[id]
	own := s.resolve(definition.Val("basedOn"), depth+1)
	own.name = strings.ToLower(strings.ReplaceAll(cmp.Or(definition.Val("name"), id), " ", ""))
	own.look = own.look.with(s.lookOf(definition.Child("rPr")))
	own.layout = own.layout.with(definition.Child("pPr"))
	if definition.Child("pPr", "numPr") != nil {
		own.listStyle = id
	}
	own.applyName()
	if definition != nil {
		s.resolved[id] = own
	}
	return own
}

// applyName gives a style the meaning of its name. Word stores its own styles'
// names in English, but other programs and older files do not.
func (s *style) applyName() {
	word := strings.TrimRight(s.name, "0123456789")
	switch level, _ := strconv.Atoi(s.name[len(word):]); word {
	case "heading", "überschrift", "berschrift", "titre", "título", "ttulo", "titolo", "kop", "rubrik", "overskrift", "otsikko",
		"nagłówek", "nadpis", "заголовок", "başlık", "标题", "標題", "見出し", "제목", "title", "titel":
		if level > 0 && level <= bodyLevel {
			s.kind, s.outline = office.Paragraph, level-1
		} else if word != "heading" && word != "überschrift" { // LibreOffice bases its headings on those
			s.kind = office.Title
		}
	case "subtitle", "untertitel", "sous-titre", "subtítulo", "author", "date", "tocheading", "contentsheading":
		s.kind, s.outline = office.Paragraph, bodyLevel
	case "quote", "intensequote", "blocktext", "quotations", "blockquotation", "blockquote":
		s.kind = office.Quote
	case "code", "sourcecode", "codeblock", "htmlpreformatted", "preformattedtext", "verbatim", "macro",
		"verbatimchar", "htmlcode", "inlinecode", "codechar", "sourcetext":
		s.turn(markdown.Code, true)
	}
}

func (l layout) with(properties *ooxml.Node) layout {
	l.outline = properties.Child("outlineLvl").Int("val", l.outline)
	l.list = cmp.Or(properties.Val("numPr", "numId"), l.list)
	l.level = properties.Child("numPr", "ilvl").Int("val", l.level)
	l.indent = indentOf(properties, l.indent)
	return l
}

// indentOf is in twentieths of a point.
func indentOf(properties *ooxml.Node, fallback int) int {
	indent := properties.Child("ind")
	return indent.Int("left", indent.Int("start", fallback))
}

func (s *styles) lookOf(properties *ooxml.Node) (l look) {
	for property := range properties.Children() {
		switch on := isOn(property); property.Name {
		case "b":
			l.turn(markdown.Bold, on)
		case "i":
			l.turn(markdown.Italic, on)
		case "strike", "dstrike":
			l.turn(markdown.Strike, on)
		case "vanish":
			l.turn(hidden, on)
		case "vertAlign":
			l.turn(raised, property.Attr("val") == "superscript")
		case "rFonts":
			if font := cmp.Or(property.Attr("asciiTheme"), property.Attr("ascii")); font != "" && s.fontsMarkCode {
				l.turn(markdown.Code, office.IsMonospace(font))
			}
		}
	}
	return l
}

// runLook returns the look of a run in a paragraph of the base look.
func (s *styles) runLook(base look, properties *ooxml.Node) look {
	return base.with(s.get(properties.Val("rStyle")).look).with(s.lookOf(properties))
}

// isOn reads a switch, which is on unless it says otherwise.
func isOn(property *ooxml.Node) bool { return property.Attr("val") == "" || property.Is("val") }
