package pptx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

const listLevels = 9

// A bullet is what stands before a paragraph.
type bullet uint8

const (
	inherited bullet = iota
	noBullet
	sign
	numbered
)

// A placeholder is what a shape takes from its layout and master.
type placeholder struct {
	box
	bullets [listLevels]bullet
}

// A template is the placeholders of a layout or a master, by type and by index.
type template struct {
	byType, byIndex map[string]placeholder
}

// template reads a layout, given the kind of its parent, or a master, given none.
func (d *deck) template(part, parentKind string) template {
	if known, found := d.templates[part+" "+parentKind]; found || part == "" {
		return known
	}
	var parent template
	if parentKind != "" {
		parent = d.template(d.Relations(part).OfKind(parentKind), "")
	}
	root := d.XML(part)
	body := parent.byType["body"].withBullets(root.Child("txStyles", "bodyStyle"))
	t := template{byType: map[string]placeholder{"body": body}, byIndex: map[string]placeholder{}}
	for shape := range root.Child("cSld", "spTree").All("sp") {
		if mark := placeholderMark(shape); mark != nil {
			own := parent.byType[family(mark)]
			if family(mark) == "body" {
				own = body
			}
			if own = own.with(shape); mark.Attr("type") == "subTitle" {
				own.bullets[0] = noBullet
			} else {
				t.byType[family(mark)] = own
			}
			t.byIndex[cmp.Or(mark.Attr("idx"), "0")] = own
		}
	}
	d.templates[part+" "+parentKind] = t
	return t
}

// of returns a shape's own place and bullets, over those that it inherits.
func (t template) of(shape *ooxml.Node) placeholder {
	mark := placeholderMark(shape)
	if mark == nil {
		return placeholder{}.with(shape)
	}
	base, found := t.byIndex[mark.Attr("idx")]
	if !found && mark.Attr("type") != "subTitle" {
		base = t.byType[family(mark)]
	}
	return base.with(shape)
}

// identity returns the element that has a shape's name, whatever its kind.
func identity(shape *ooxml.Node) *ooxml.Node {
	for child := range shape.Children() {
		if strings.HasPrefix(child.Name, "nv") {
			return child
		}
	}
	return nil
}

func placeholderMark(shape *ooxml.Node) *ooxml.Node { return identity(shape).Child("nvPr", "ph") }

// family returns the type of the master's placeholder that one descends from.
func family(mark *ooxml.Node) string {
	switch kind := mark.Attr("type"); kind {
	case "title", "ctrTitle":
		return "title"
	case "dt", "ftr", "hdr", "sldNum", "sldImg":
		return "margin"
	}
	return "body"
}

func (p placeholder) with(shape *ooxml.Node) placeholder {
	if frame := cmp.Or(shape.Child("spPr", "xfrm"), shape.Child("grpSpPr", "xfrm"), shape.Child("xfrm")); frame.Child("off") != nil {
		p.box = boxOf(frame)
	}
	return p.withBullets(shape.Child("txBody", "lstStyle"))
}

func (p placeholder) withBullets(levels *ooxml.Node) placeholder {
	for i := range p.bullets {
		p.bullets[i] = cmp.Or(bulletOf(levels.Child("lvl"+strconv.Itoa(i+1)+"pPr")), p.bullets[i])
	}
	return p
}

func bulletOf(properties *ooxml.Node) bullet {
	for property := range properties.Children() {
		switch property.Name {
		case "buNone":
			return noBullet
		case "buChar", "buBlip":
			return sign
		case "buAutoNum":
			return numbered
		}
	}
	return inherited
}
