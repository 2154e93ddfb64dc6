package docx

import (
	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/office"
)

// table puts the text of merged cells in the first of them. A table of one cell
// is only a frame around its content.
func (s *story) table(table *ooxml.Node) []office.Block {
	nodes := parts(table, "tr")
	var rows []office.Row
	for _, node := range nodes {
		if isDeleted(node.Child("trPr")) {
			continue
		}
		cells := parts(node, "tc")
		if len(nodes) == 1 && len(cells) == 1 {
			return s.read(cells[0], s.relations)
		}
		row := s.Pad(nil, node.Child("trPr", "gridBefore").Int("val", 0))
		for _, cell := range cells {
			if properties := cell.Child("tcPr"); properties.Child("cellDel") == nil {
				row = s.Cell(row, office.Flatten(s.read(cell, s.relations)))
				row = s.Pad(row, properties.Child("gridSpan").Int("val", 1)-1)
			}
		}
		rows = append(rows, row)
	}
	return s.Table(rows)
}

// parts returns a table's rows or a row's cells, which content controls may wrap.
func parts(parent *ooxml.Node, name string) (found []*ooxml.Node) {
	for node := range parent.Children() {
		switch node.Name {
		case name:
			found = append(found, node)
		case "sdt", "sdtContent", "customXml":
			found = append(found, parts(node, name)...)
		}
	}
	return found
}
