package wiki

import (
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// maxNeighbours is as many as a small graph can label.
const maxNeighbours = 24

// A ResolvedRelation is a relation as written, and the node that it leads to, if any.
type ResolvedRelation struct {
	okf.Relation
	Node *Ref `json:"node,omitempty"`
	to   *catalog.Entry
}

// Surroundings are the nodes that one is linked with. The lists may be cut short.
type Surroundings struct {
	Links         []Ref       `json:"links"`
	Backlinks     []Ref       `json:"backlinks"`
	LinkCount     int         `json:"link_count"`
	BacklinkCount int         `json:"backlink_count"`
	Neighbours    []Neighbour `json:"neighbours"`
}

// A Neighbour is one end of an edge in a node's graph.
type Neighbour struct {
	Ref
	Type string `json:"type"`
	// Direction is "out", "in" or "both".
	Direction string `json:"direction"`
	// Relation is the type of the node's relation to it, or else of its relation to the node.
	Relation string `json:"relation,omitempty"`
	Missing  bool   `json:"missing,omitempty"`
}

func relationLink(relation okf.Relation) catalog.Link {
	return catalog.Link{Kind: catalog.RelationLink, Target: relation.ID}
}

func (w *Wiki) resolveRelations(from *catalog.Entry, fields okf.Fields) (all []ResolvedRelation) {
	for _, relation := range fields.Relations() {
		resolved := ResolvedRelation{Relation: relation, to: w.graph.Resolve(from, relationLink(relation))}
		if resolved.to != nil {
			resolved.Node = &Ref{resolved.to.ID, resolved.to.Title}
		}
		all = append(all, resolved)
	}
	return all
}

func (w *Wiki) surroundings(entry *catalog.Entry, relations []ResolvedRelation) Surroundings {
	out, in := w.graph.Outlinks(entry), w.graph.Backlinks(entry)
	var found []Neighbour
	add := func(n Neighbour) {
		if len(found) < maxNeighbours && n.ID != entry.ID && !slices.ContainsFunc(found, func(other Neighbour) bool { return other.ID == n.ID }) {
			found = append(found, n)
		}
	}
	addNode := func(other *catalog.Entry, relation string) {
		n := Neighbour{Ref: Ref{other.ID, other.Title}, Type: other.Type, Direction: "out", Relation: relation}
		if slices.Contains(in, other) {
			if n.Direction = "in"; slices.Contains(out, other) {
				n.Direction = "both"
			}
			if relation == "" {
				n.Relation = w.relationType(other, entry)
			}
		}
		add(n)
	}
	for _, relation := range relations[:min(len(relations), maxNeighbours)] {
		if relation.to != nil {
			addNode(relation.to, relation.Type)
		} else {
			name := w.graph.Unwritten(entry, relationLink(relation.Relation))
			add(Neighbour{Ref: Ref{name, name}, Direction: "out", Relation: relation.Type, Missing: true})
		}
	}
	// By turns, so that a hub shows both directions.
	for i := 0; i < max(len(out), len(in)) && len(found) < maxNeighbours; i++ {
		for _, side := range [][]*catalog.Entry{out, in} {
			if i < len(side) {
				addNode(side[i], "")
			}
		}
	}
	return Surroundings{fitting(refsTo(out), displayListBytes), fitting(refsTo(in), displayListBytes), len(out), len(in), fitting(found, displayListBytes)}
}

// relationType returns the type of one node's relation to another, or "". The
// catalog does not keep types, so the file is read if there is such a relation.
func (w *Wiki) relationType(from, to *catalog.Entry) string {
	for link := range from.Links {
		if link.Kind != catalog.RelationLink || w.graph.Resolve(from, link) != to {
			continue
		}
		node, err := w.catalog.Read(from)
		if err != nil {
			return "" // it has just gone, and so will the edge
		}
		for _, relation := range node.Frontmatter.Relations() {
			if relation.ID == link.Target {
				return relation.Type
			}
		}
	}
	return ""
}
