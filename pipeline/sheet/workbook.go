package sheet

import (
	"context"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/pipeline/sheet/numfmt"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A workbook has what the sheets of an xlsx file share.
type workbook struct {
	*ooxml.Package
	cells   budget
	strings []string
	styles  []style
	epoch   numfmt.Epoch
	people  map[string]string // names by id
	images  map[string][]byte // by part
	// A program that cannot calculate saves 0 for each formula, and asks Excel to.
	awaitsCalculation bool
}

type style struct {
	format numfmt.Format
	bold   bool
}

// ReadWorkbook reads the sheets of an xlsx file of at most maxCells cells.
func ReadWorkbook(ctx context.Context, source *stage.Source, maxCells int) ([]*Sheet, error) {
	file, err := ooxml.Open(ctx, source, ".xlsx")
	if err != nil {
		return nil, err
	}
	main := file.Main()
	root, parts := file.XML(main), file.Relations(main)
	if root == nil || root.Name != "workbook" {
		file.Fail(file.Damaged("it is not an Excel workbook"))
	}
	w := workbook{
		Package: file, cells: budget{maxCells, maxCells}, people: map[string]string{}, images: map[string][]byte{},
		epoch: numfmt.Epoch(root.Child("workbookPr").Is("date1904")), awaitsCalculation: root.Child("calcPr").Is("fullCalcOnLoad"),
	}
	w.readStyles(w.XML(parts.OfKind("styles")))
	w.readStrings(parts.OfKind("sharedStrings"))
	for person := range w.XML(parts.OfKind("person")).All("person") {
		w.people[person.Attr("id")] = person.Attr("displayName")
	}
	var sheets []*Sheet
	for entry := range root.Child("sheets").All("sheet") {
		sheet := &Sheet{Name: unescape(entry.Attr("name")), Hidden: strings.HasSuffix(strings.ToLower(entry.Attr("state")), "hidden")}
		if sheets = append(sheets, sheet); !sheet.Hidden {
			w.readSheet(sheet, parts.Part(entry.Ref("id")))
		}
	}
	return sheets, w.Err()
}

func (w *workbook) readStyles(root *ooxml.Node) {
	formats := map[int]numfmt.Format{}
	for format := range root.Child("numFmts").All("numFmt") {
		formats[format.Int("numFmtId", -1)] = numfmt.Parse(format.Attr("formatCode"))
	}
	var boldFonts []bool
	for font := range root.Child("fonts").All("font") {
		bold := font.Child("b")
		boldFonts = append(boldFonts, bold != nil && (bold.Attr("val") == "" || bold.Is("val")))
	}
	for entry := range root.Child("cellXfs").All("xf") {
		id := entry.Int("numFmtId", 0)
		if _, found := formats[id]; !found {
			formats[id] = numfmt.Builtin(id)
		}
		w.styles = append(w.styles, style{formats[id], element(boldFonts, entry.Int("fontId", 0))})
	}
}

// element gives the zero value for an index that is out of range.
func element[T any](list []T, index int) (value T) {
	if index >= 0 && index < len(list) {
		return list[index]
	}
	return value
}

func (w *workbook) readStrings(part string) {
	room := w.cells
	w.Each(part, "sst", func(item *ooxml.Node) {
		w.Fail(room.spend(1))
		w.strings = append(w.strings, richText(item))
	})
}

// richText joins a string's runs. The phonetic guides beside them are left out.
func richText(item *ooxml.Node) string {
	if item.Child("r") == nil {
		return shown(item.Child("t").Text())
	}
	var text strings.Builder
	text.WriteString(item.Child("t").Text())
	for run := range item.All("r") {
		text.WriteString(run.Child("t").Text())
	}
	return shown(text.String())
}

func shown(text string) string { return strings.TrimSpace(lineFeeds(unescape(text))) }

// unescape reads the likes of _x000D_, which stand for characters that XML cannot hold.
func unescape(text string) string {
	const length = len("_x000D_")
	if !strings.Contains(text, "_x") {
		return text
	}
	var units []uint16
	for text != "" {
		if len(text) >= length && text[:2] == "_x" && text[length-1] == '_' {
			if unit, err := strconv.ParseUint(text[2:length-1], 16, 16); err == nil {
				units, text = append(units, uint16(unit)), text[length:]
				continue
			}
		}
		r, size := utf8.DecodeRuneInString(text)
		units, text = utf16.AppendRune(units, r), text[size:]
	}
	return string(utf16.Decode(units))
}
