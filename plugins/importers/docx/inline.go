package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// inline reads a child of a paragraph. It names what it reads, so deleted text is passed over.
func (s *story) inline(node *ooxml.Node, base look, link string) {
	switch node.Name {
	case "r":
		s.run(node, base, link)
		return
	case "oMath":
		s.text(office.Equation(node), look{on: base.on & hidden}, link)
		return
	case "oMathPara":
		for equation := range node.All("oMath") {
			s.inline(equation, base, link)
			s.text("\n", base, "")
		}
		return
	case "hyperlink":
		link = address(s.relations.Address(node.Ref("id")), node.Attr("anchor"))
	case "fldSimple":
		link = cmp.Or(fieldLink(node.Attr("instr")), link)
	case "ins", "moveTo", "sdt", "sdtContent", "smartTag", "customXml", "dir", "bdo", "rubyBase":
	default:
		return
	}
	for child := range node.Children() {
		s.inline(child, base, link)
	}
}

// address is empty for a link to a bookmark, as markdown has no place for one.
func address(target, anchor string) string {
	if target == "" || anchor == "" || strings.Contains(target, "#") {
		return target
	}
	return target + "#" + anchor
}

func (s *story) run(run *ooxml.Node, base look, link string) {
	own := s.styles.runLook(base, run.Child("rPr"))
	for node := range run.Children() {
		switch {
		case node.Name == "fldChar":
			s.fieldMark(node, own)
		case node.Name == "instrText":
			s.instruct(node.Text())
		case node.Name == "commentReference" && !base.has(hidden): // some templates hide its style
			s.cite("comment", node)
		case !own.has(hidden) && !s.field().inCode:
			s.content(node, own, cmp.Or(link, s.field().link))
		}
	}
}

func (s *story) content(node *ooxml.Node, own look, link string) {
	switch node.Name {
	case "t":
		s.text(node.Text(), own, link)
	case "tab", "ptab":
		s.text("\t", own, link)
	case "br", "cr":
		s.text("\n", own, link)
	case "noBreakHyphen":
		s.text("-", own, link)
	case "sym", "symEx":
		s.text(symbol(node), own, link)
	case "footnoteReference", "endnoteReference":
		s.cite(strings.TrimSuffix(node.Name, "Reference"), node)
	case "ruby":
		for base := range node.All("rubyBase") {
			s.inline(base, own, link)
		}
	case "drawing", "pict", "object":
		s.drawing(node, nil, link)
	}
}

func (s *story) text(text string, own look, link string) {
	if own.has(raised) {
		text = office.Raised(text)
	}
	if text != "" && !own.has(hidden) {
		s.runs = s.Append(s.runs, markdown.Run{Text: text, Style: own.on &^ raised, Link: link})
	}
}

// symbol returns a character that was picked from a font of symbols, if it is a
// Greek letter or a usual sign.
func symbol(node *ooxml.Node) string {
	const privateUse = 0xF000
	code, err := strconv.ParseUint(node.Attr("char"), 16, 21)
	var codes, signs string
	switch font := node.Attr("font"); {
	case err != nil:
	case font == "Symbol":
		codes, signs = "abcdefghiklmnopqrstuwxyzDFGLPQSW£³±´¸¹»¥®¬°·", "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩ≤≥±×÷≠≈∞→←°•"
	case font == "Wingdings":
		codes, signs = "üûþýo¨àßèçJL§", "✓✗☑☒☐☐→←→←☺☹▪"
	case code>>8 != privateUse>>8 && !strings.Contains(font, "dings"):
		return string(rune(code))
	}
	for i, known := range []rune(codes) {
		if known == rune(code&^privateUse) {
			return string([]rune(signs)[i])
		}
	}
	return ""
}

// drawing reads the pictures, text boxes, charts and diagrams of a drawing, in
// either of Word's two notations. The properties are those of the shape it is in.
func (s *story) drawing(node, properties *ooxml.Node, link string) {
	if own := cmp.Or(node.Child("docPr"), node.Child("nvPicPr", "cNvPr")); own.Is("hidden") || strings.Contains(node.Attr("style"), "visibility:hidden") {
		return
	} else if own != nil && properties.Attr("descr")+properties.Attr("title") == "" {
		properties = own
	}
	link = cmp.Or(link, s.relations.Address(node.Child("docPr", "hlinkClick").Ref("id")))
	for child := range node.Children() {
		switch child.Name {
		case "txbxContent":
			s.floating = append(s.floating, s.read(child, s.relations)...)
		case "blip":
			s.runs = s.Image(s.runs, s.relations, child.Ref("embed"), properties, link)
		case "imagedata":
			if id := child.Ref("id"); id != "" {
				s.runs = s.Image(s.runs, s.relations, id, node, link)
			}
		case "textpath": // WordArt
			s.text(child.Attr("string"), look{}, link)
		case "chart", "relIds":
			s.floating = append(s.floating, s.Graphic(s.relations, child)...)
		default:
			s.drawing(child, properties, link)
		}
	}
}
