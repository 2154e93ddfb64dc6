package office

import (
	"cmp"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const maxDiagramDepth = 256

// Graphic returns the text of a chart or of SmartArt, given the element that
// refers to it. For any other element it returns nothing.
func (d *Document) Graphic(relations *ooxml.Relations, reference *ooxml.Node) []Block {
	switch reference.Name {
	case "chart":
		return d.chart(d.XML(relations.Part(reference.Ref("id"))))
	case "relIds":
		return d.diagram(d.XML(relations.Part(reference.Ref("dm"))))
	}
	return nil
}

// diagram returns SmartArt as the nested list that it was typed as.
func (d *Document) diagram(model *ooxml.Node) (blocks []Block) {
	points, children := map[string]*ooxml.Node{}, map[string][]*ooxml.Node{}
	for point := range model.Child("ptLst").All("pt") {
		points[point.Attr("modelId")] = point
	}
	for connection := range model.Child("cxnLst").All("cxn") {
		if parent := connection.Attr("srcId"); cmp.Or(connection.Attr("type"), "parOf") == "parOf" {
			children[parent] = append(children[parent], connection)
		}
	}
	var visit func(id string, depth int)
	visit = func(id string, depth int) {
		point := points[id]
		if point == nil || depth > maxDiagramDepth {
			return
		}
		delete(points, id) // against cycles
		if text := point.Child("t").Words(); text != "" {
			blocks = append(blocks, ListItem(depth, markdown.Bullet, d.Text(text)))
		}
		slices.SortStableFunc(children[id], func(a, b *ooxml.Node) int { return cmp.Compare(a.Int("srcOrd", 0), b.Int("srcOrd", 0)) })
		for _, connection := range children[id] {
			visit(connection.Attr("destId"), depth+1)
		}
	}
	// The root comes first. What it does not lead to follows it.
	for point := range model.Child("ptLst").All("pt") {
		visit(point.Attr("modelId"), 0)
	}
	return blocks
}
