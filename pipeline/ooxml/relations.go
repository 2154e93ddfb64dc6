package ooxml

import (
	"path"
	"strings"
)

// Relations lead from one part to others, and to addresses outside the file.
type Relations struct {
	byID  map[string]relation
	first map[string]string // the first part of each kind
}

type relation struct {
	target   string
	external bool
}

// Relations returns those of a part, or for "" those of the file itself.
func (p *Package) Relations(part string) *Relations {
	if known := p.relations[part]; known != nil {
		return known
	}
	folder, name := path.Split(part)
	found := &Relations{byID: map[string]relation{}, first: map[string]string{}}
	for node := range p.XML(folder + "_rels/" + name + ".rels").All("Relationship") {
		r := relation{target: node.Attr("Target"), external: node.Attr("TargetMode") == "External"}
		if !r.external {
			if r.target = strings.ReplaceAll(r.target, `\`, "/"); !path.IsAbs(r.target) {
				r.target = folder + r.target
			}
			r.target = path.Clean("/" + r.target)[1:]
			if kind := path.Base(node.Attr("Type")); found.first[kind] == "" {
				found.first[kind] = r.target
			}
		}
		found.byID[node.Attr("Id")] = r
	}
	p.relations[part] = found
	return found
}

// Part returns the name of the part with the id, or "".
func (r *Relations) Part(id string) string {
	if found := r.byID[id]; !found.external {
		return found.target
	}
	return ""
}

// Address returns the outside address with the id, or "".
func (r *Relations) Address(id string) string {
	if found := r.byID[id]; found.external {
		return found.target
	}
	return ""
}

// OfKind returns the name of the first part of a kind, or "". A kind, such as
// "styles", is the end of the relation's type, which Strict files share.
func (r *Relations) OfKind(kind string) string { return r.first[kind] }

// Main returns the name of the part that holds the document, presentation or workbook.
func (p *Package) Main() string {
	part := p.Relations("").OfKind("officeDocument")
	if part == "" || !p.Has(part) {
		p.Fail(p.Damaged("it is a zip archive, but not a %s file", p.format))
	}
	return part
}
