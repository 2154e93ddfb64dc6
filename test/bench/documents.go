package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// writeBook returns a PDF of two columns a page, filled with the corpus's words.
func writeBook(pages corpus, length int) []byte {
	const wordsPerLine, lines = 7, 56
	var words []string
	for _, p := range pages {
		if words = append(words, regexp.MustCompile(`\b[A-Za-z]{1,8}\b`).FindAllString(string(p.text), -1)...); len(words) > 2*length*lines*wordsPerLine {
			break
		}
	}
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"}
	var kids strings.Builder
	for next, number := 0, 1; number <= length; number++ {
		var content strings.Builder
		fmt.Fprintf(&content, "BT /F 8 Tf 50 770 Td (The handbook, page %d) Tj ET\n", number)
		for _, left := range []int{50, 320} {
			fmt.Fprintf(&content, "BT /F 10 Tf 12 TL %d 740 Td\n", left)
			for range lines {
				next = (next + wordsPerLine) % (len(words) - wordsPerLine)
				fmt.Fprintf(&content, "(%s) '\n", strings.Join(words[next:next+wordsPerLine], " "))
			}
			content.WriteString("ET\n")
		}
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%sendstream", content.Len(), &content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", length, &kids)

	file, offsets := []byte("%PDF-1.4\n"), ""
	for i, object := range objects {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size := len(objects) + 1
	return fmt.Appendf(file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", size, offsets, size, len(file))
}

// writeSheet returns a workbook of ten columns, half text and half numbers.
func writeSheet(rows int) []byte {
	const (
		mainSpace = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		related   = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="r" Type="` + relations + `/%s" Target="%s"/></Relationships>`
	)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part := func(name string) io.Writer {
		w, _ := archive.Create(name) // memory does not fail
		return w
	}
	fmt.Fprint(part("[Content_Types].xml"), `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`)
	fmt.Fprintf(part("_rels/.rels"), related, "officeDocument", "xl/workbook.xml")
	fmt.Fprintf(part("xl/_rels/workbook.xml.rels"), related, "worksheet", "worksheets/sheet1.xml")
	fmt.Fprintf(part("xl/workbook.xml"), `<workbook %s xmlns:r=%q><sheets><sheet name="Rows" sheetId="1" r:id="r"/></sheets></workbook>`, mainSpace, relations)
	sheet := part("xl/worksheets/sheet1.xml")
	fmt.Fprintf(sheet, "<worksheet %s><sheetData>", mainSpace)
	for row := 1; row <= rows+1; row++ {
		fmt.Fprintf(sheet, `<row r="%d">`, row)
		for column := range 10 {
			if row == 1 || column < 5 {
				fmt.Fprintf(sheet, `<c r="%c%d" t="inlineStr"><is><t>item%d</t></is></c>`, 'A'+column, row, (row*7+column)%997)
			} else {
				fmt.Fprintf(sheet, `<c r="%c%d"><v>%d.5</v></c>`, 'A'+column, row, row*column)
			}
		}
		fmt.Fprint(sheet, "</row>")
	}
	fmt.Fprint(sheet, "</sheetData></worksheet>")
	_ = archive.Close()
	return file.Bytes()
}
