package engine

import (
	"cmp"

	"github.com/okfwiki/okfwiki/plugins/importers/pdf/layout"
)

// Subtypes of annotation.
const (
	annotationLink   = 2
	annotationPopup  = 16
	annotationWidget = 20
)

// Types of form field.
const (
	fieldCheckBox = 2 + iota
	fieldRadioButton
	fieldComboBox
	fieldListBox
	fieldText
)

const (
	annotationHidden = 1 << 1
	fieldPassword    = 1 << 13
	maxAnnotations   = 2000 // on a page
)

type link struct {
	layout.Box
	url string
}

// readAnnotations adds the comments to p, and returns the links and the values of form fields.
func (d *Document) readAnnotations(page handle, p *Page) (links []link, fields []layout.Field) {
	for i := range min(d.count("FPDFPage_GetAnnotCount", page), maxAnnotations) {
		annotation := d.call("FPDFPage_GetAnnot", page, i)
		d.call("FPDFAnnot_GetRect", annotation, d.scratch)
		box := d.rectangle()
		switch subtype := d.call("FPDFAnnot_GetSubtype", annotation); {
		case subtype == annotationPopup || d.call("FPDFAnnot_GetFlags", annotation)&annotationHidden != 0:
		case subtype == annotationLink:
			action := d.call("FPDFLink_GetAction", d.call("FPDFAnnot_GetLink", annotation))
			if url := d.ascii("FPDFAction_GetURIPath", d.document, action); url != "" {
				links = append(links, link{box, url})
			}
		case subtype == annotationWidget:
			if value := d.fieldValue(annotation); value != "" {
				name := cmp.Or(d.text("FPDFAnnot_GetFormFieldAlternateName", d.form, annotation), d.text("FPDFAnnot_GetFormFieldName", d.form, annotation))
				fields = append(fields, layout.Field{Box: box, Name: name, Value: value})
				p.Letters += len(value)
			}
		default:
			if text := d.text("FPDFAnnot_GetStringValue", annotation, d.key("Contents")); text != "" {
				p.Comments = append(p.Comments, layout.Comment{Author: d.text("FPDFAnnot_GetStringValue", annotation, d.key("T")), Text: text})
			}
		}
		d.call("FPDFPage_CloseAnnot", annotation)
	}
	return links, fields
}

func (d *Document) fieldValue(widget handle) string {
	switch d.call("FPDFAnnot_GetFormFieldType", d.form, widget) {
	case fieldCheckBox, fieldRadioButton:
		if d.call("FPDFAnnot_IsChecked", d.form, widget) != 0 {
			return "☑"
		}
		return "☐"
	case fieldComboBox, fieldListBox, fieldText:
		if d.call("FPDFAnnot_GetFormFieldFlags", d.form, widget)&fieldPassword == 0 {
			return d.text("FPDFAnnot_GetFormFieldValue", d.form, widget)
		}
	}
	return ""
}
