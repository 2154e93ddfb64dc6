package docx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

const (
	maxFieldNesting = 32
	maxCodeBytes    = 8 << 10
)

// A field is a code, such as `HYPERLINK "address"`, and then the text that it
// last gave. Marks within runs bound both, and fields nest.
type field struct {
	code []byte
	// These hold for the fields within it too.
	link               string
	inCode, inContents bool
}

// field returns the innermost open field, or else the zero one.
func (s *story) field() field { return s.outerField(0) }

func (s *story) outerField(steps int) field {
	if i := len(s.fields) - 1 - steps; i >= 0 {
		return s.fields[i]
	}
	return field{}
}

func (s *story) fieldMark(mark *ooxml.Node, own look) {
	switch kind, outer := mark.Attr("fldCharType"), s.outerField(1); {
	case kind == "begin":
		if !s.field().inCode {
			s.text(formValue(mark.Child("ffData")), own, "")
		}
		// Past the limit, the outermost are taken never to have been closed.
		s.fields = append(s.fields[max(len(s.fields)-maxFieldNesting, 0):], field{inCode: true, inContents: s.field().inContents})
	case len(s.fields) == 0:
	case kind == "separate":
		code := strings.TrimSpace(string(s.field().code))
		s.fields[len(s.fields)-1] = field{
			link: cmp.Or(fieldLink(code), outer.link), inCode: outer.inCode, inContents: outer.inContents || strings.HasPrefix(code, "TOC"),
		}
	case kind == "end":
		s.fields = s.fields[:len(s.fields)-1]
	}
}

func (s *story) instruct(code string) {
	if last := len(s.fields) - 1; last >= 0 && len(s.fields[last].code)+len(code) <= maxCodeBytes {
		s.fields[last].code = append(s.fields[last].code, code...)
	}
}

// endFields keeps a field that is never closed from hiding or linking the paragraphs after it.
func (s *story) endFields() {
	for i := range s.fields {
		s.fields[i].inCode, s.fields[i].link = false, ""
	}
}

// fieldLink returns the address in a code such as `HYPERLINK "address" \l "anchor"`.
func fieldLink(code string) string {
	arguments, isLink := strings.CutPrefix(strings.TrimSpace(code), "HYPERLINK")
	if !isLink {
		return ""
	}
	var words []string
	for i, piece := range strings.Split(arguments, `"`) {
		if i%2 == 1 {
			words = append(words, strings.ReplaceAll(piece, `\\`, `\`))
		} else {
			words = append(words, strings.Fields(piece)...)
		}
	}
	if len(words) == 0 || strings.HasPrefix(words[0], `\`) {
		return ""
	} else if i := slices.Index(words[:len(words)-1], `\l`); i >= 0 {
		return address(words[0], words[i+1])
	}
	return words[0]
}

// formValue returns what an old form's check box or drop-down list shows.
func formValue(form *ooxml.Node) string {
	if box := form.Child("checkBox"); box != nil {
		if state := cmp.Or(box.Child("checked"), box.Child("default")); state != nil && isOn(state) {
			return "☒"
		}
		return "☐"
	}
	entries := slices.Collect(form.Child("ddList").All("listEntry"))
	if chosen := form.Child("ddList", "result").Int("val", 0); chosen >= 0 && chosen < len(entries) {
		return entries[chosen].Attr("val")
	}
	return ""
}
