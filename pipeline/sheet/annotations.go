package sheet

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml"
)

// readAnnotations reads what lies over a sheet's cells.
func (w *workbook) readAnnotations(sheet *Sheet, root *ooxml.Node, parts *ooxml.Relations) {
	for link := range root.Child("hyperlinks").All("hyperlink") {
		if address := parts.Address(link.Ref("id")); address != "" {
			w.link(sheet, link.Attr("ref"), strings.TrimSuffix(address+"#"+link.Attr("location"), "#"))
		}
	}
	for merge := range root.Child("mergeCells").All("mergeCell") {
		w.merge(sheet, merge.Attr("ref"))
	}
	w.readComments(sheet, parts)
	w.readDrawings(sheet, parts.Part(root.Child("drawing").Ref("id")))
}

func parseRange(name string) (first, last Ref) {
	from, to, _ := strings.Cut(name, ":")
	return parseRef(from), parseRef(cmp.Or(to, from))
}

// rowsIn yields the rows in a range. Each after the first costs a cell, as ranges may overlap.
func (w *workbook) rowsIn(sheet *Sheet, first, last Ref) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		start, _ := slices.BinarySearchFunc(sheet.Rows, first.Row, func(row Row, number int32) int { return cmp.Compare(row[0].Row, number) })
		for i := start; i < len(sheet.Rows) && sheet.Rows[i][0].Row <= last.Row && w.Err() == nil && yield(&sheet.Rows[i]); i++ {
			w.Fail(w.cells.spend(min(1, i-start)))
		}
	}
}

func (w *workbook) link(sheet *Sheet, cells, address string) {
	first, last := parseRange(cells)
	for row := range w.rowsIn(sheet, first, last) {
		if i, found := row.at(first.Column); found {
			sheet.Links[(*row)[i].Ref] = address
		}
	}
}

// merge repeats a cell in each row that it covers, so that every row reads by itself.
func (w *workbook) merge(sheet *Sheet, cells string) {
	first, last := parseRange(cells)
	var cell Cell
	for row := range w.rowsIn(sheet, first, last) {
		i, found := row.at(first.Column)
		switch number := (*row)[0].Row; {
		case number == first.Row && found:
			(*row)[i].merged = uint16(max(0, last.Column-first.Column))
			cell = (*row)[i]
		case cell.Text == "":
			return
		case !found:
			cell.Row = number
			*row = slices.Insert(*row, i, cell)
		}
	}
}

func (w *workbook) readComments(sheet *Sheet, parts *ooxml.Relations) {
	root := w.XML(parts.OfKind("comments"))
	var authors []string
	for author := range root.Child("authors").All("author") {
		authors = append(authors, shown(author.Text()))
	}
	for note := range root.Child("commentList").All("comment") {
		// "tc=" marks the copy of a thread that is kept for older versions of Excel.
		if author := element(authors, note.Int("authorId", -1)); !strings.HasPrefix(author, "tc=") {
			text := strings.TrimSpace(strings.TrimPrefix(richText(note.Child("text")), author+":"))
			sheet.Comments = append(sheet.Comments, Comment{parseRef(note.Attr("ref")), author, text})
		}
	}
	for reply := range w.XML(parts.OfKind("threadedComment")).All("threadedComment") {
		sheet.Comments = append(sheet.Comments, Comment{parseRef(reply.Attr("ref")), w.people[reply.Attr("personId")], shown(reply.Child("text").Text())})
	}
}

func (w *workbook) readDrawings(sheet *Sheet, part string) {
	root := w.XML(part)
	for _, box := range root.Find("txBody") {
		var lines []string
		for paragraph := range box.All("p") {
			lines = append(lines, paragraph.Words())
		}
		if text := strings.TrimSpace(strings.Join(lines, "\n")); text != "" {
			sheet.Drawings = append(sheet.Drawings, Drawing{Text: text})
		}
	}
	for _, chart := range root.Find("chart") { // its numbers are in the cells already
		if title := w.XML(w.Relations(part).Part(chart.Ref("id"))).Child("chart", "title", "tx").Words(); title != "" {
			sheet.Drawings = append(sheet.Drawings, Drawing{Text: "Chart: " + title})
		}
	}
	for _, picture := range root.Find("pic") {
		if name := w.Relations(part).Part(picture.Child("blipFill", "blip").Ref("embed")); w.Has(name) && okf.ImageType(name) != "" {
			sheet.Drawings = append(sheet.Drawings, Drawing{Text: picture.Child("nvPicPr", "cNvPr").Attr("descr"), Name: name, Data: w.image(name)})
		}
	}
}

// image reads a part once, however often it is shown. It is nil if damaged or too large.
func (w *workbook) image(part string) []byte {
	const maxBytes = 32 << 20
	if data, found := w.images[part]; found {
		return data
	}
	content, err := w.Stream(part)
	if err != nil {
		w.Fail(err)
		return nil
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, maxBytes+1))
	if err != nil || len(data) > maxBytes {
		data = nil
	}
	w.images[part] = data
	return data
}
