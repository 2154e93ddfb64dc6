package pptx

import (
	"cmp"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// A page is a slide, or its notes.
type page struct {
	*deck
	relations *ooxml.Relations
	template  template
	isNotes   bool
	title     []markdown.Run
}

// shapes returns what the shapes of a page or a group say, in reading order.
func (p *page) shapes(group *ooxml.Node) (blocks []office.Block) {
	var pieces []piece
	for shape := range group.Children() {
		if identity(shape).Child("cNvPr").Is("hidden") {
			continue
		}
		own := p.template.of(shape)
		if blocks := p.shape(shape, own); len(blocks) > 0 {
			pieces = append(pieces, piece{own.box, blocks})
		}
	}
	arrange(pieces, 0)
	for _, piece := range pieces {
		blocks = append(blocks, piece.blocks...)
	}
	return blocks
}

func (p *page) shape(shape *ooxml.Node, own placeholder) []office.Block {
	switch kind := family(placeholderMark(shape)); {
	case kind == "margin":
	case shape.Name == "grpSp":
		return p.shapes(shape)
	case shape.Name == "pic":
		return p.picture(shape)
	case shape.Name == "graphicFrame":
		return p.graphic(shape.Child("graphic", "graphicData"))
	case kind == "title" && p.title == nil && !p.isNotes:
		var title []markdown.Run
		for paragraph := range shape.Child("txBody").All("p") {
			title = append(append(title, p.runs(paragraph)...), markdown.Text(" "))
		}
		if !markdown.IsBlank(title) {
			p.title = title
		}
	default:
		return p.text(shape.Child("txBody"), own)
	}
	return nil
}

func (p *page) picture(shape *ooxml.Node) []office.Block {
	properties := identity(shape).Child("cNvPr")
	runs := p.Image(nil, p.relations, shape.Child("blipFill", "blip").Ref("embed"), properties, p.link(properties))
	return office.Prose(0, runs)
}

func (p *page) link(properties *ooxml.Node) string {
	return p.relations.Address(properties.Child("hlinkClick").Ref("id"))
}

func (p *page) graphic(data *ooxml.Node) (blocks []office.Block) {
	for node := range data.Children() {
		switch node.Name {
		case "tbl":
			blocks = append(blocks, p.table(node)...)
		case "oleObj":
			p.LeaveOut("embedded objects", "save them as files of their own in raw/")
		default:
			blocks = append(blocks, p.Graphic(p.relations, node)...)
		}
	}
	return blocks
}

// table leaves blank the cells that a merged one covers, whose text is not shown.
func (p *page) table(table *ooxml.Node) []office.Block {
	var rows []office.Row
	for node := range table.All("tr") {
		var row office.Row
		for cell := range node.All("tc") {
			if cell.Is("hMerge") || cell.Is("vMerge") {
				row = p.Pad(row, 1)
			} else {
				row = p.Cell(row, office.Flatten(p.text(cell.Child("txBody"), placeholder{})))
			}
		}
		rows = append(rows, row)
	}
	return p.Table(rows)
}

func (p *page) text(body *ooxml.Node, own placeholder) (blocks []office.Block) {
	var counts [listLevels]int
	for paragraph := range body.All("p") {
		properties, runs := paragraph.Child("pPr"), p.runs(paragraph)
		if markdown.IsBlank(runs) {
			continue
		}
		level := min(max(properties.Int("lvl", 0), 0), listLevels-1)
		count := counts[level]
		clear(counts[level:])
		switch kind := cmp.Or(bulletOf(properties), own.bullets[level]); {
		case kind == numbered:
			counts[level] = count + 1
			blocks = append(blocks, office.ListItem(level, max(properties.Child("buAutoNum").Int("startAt", 1), 0)+count, runs))
		case kind == sign:
			content, _ := markdown.TypedItem(runs)
			blocks = append(blocks, office.ListItem(level, markdown.Bullet, content))
		case office.IsCode(runs):
			blocks = append(blocks, office.Block{Kind: office.CodeLine, Runs: runs})
		default:
			blocks = append(blocks, office.Prose(level, runs)...)
		}
	}
	return blocks
}

func (p *page) runs(paragraph *ooxml.Node) (runs []markdown.Run) {
	for node := range paragraph.Children() {
		switch properties := node.Child("rPr"); node.Name {
		case "r", "fld":
			text := node.Child("t").Text()
			if properties.Int("baseline", 0) > 0 {
				text = office.Raised(text)
			}
			runs = p.Append(runs, markdown.Run{Text: text, Style: styleOf(properties), Link: p.link(properties)})
		case "br":
			runs = p.Append(runs, markdown.Text("\n"))
		case "m":
			runs = p.Append(runs, markdown.Text(office.Equation(node)))
		}
	}
	return runs
}

func styleOf(properties *ooxml.Node) (style markdown.Style) {
	if properties.Is("b") {
		style |= markdown.Bold
	}
	if properties.Is("i") {
		style |= markdown.Italic
	}
	if strike := properties.Attr("strike"); strike != "" && strike != "noStrike" {
		style |= markdown.Strike
	}
	if office.IsMonospace(properties.Child("latin").Attr("typeface")) {
		style |= markdown.Code
	}
	return style
}
