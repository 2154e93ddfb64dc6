package xlsx

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
	"github.com/okfwiki/okfwiki/pipeline/sheet"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

// relations leads to a part of each kind, which is also its id. The types are those of Strict files.
func relations(kinds ...string) string {
	text := `<Relationships><Relationship Id="web" Target="https://example.com" TargetMode="External"/><Relationship Id="png" Target="/media/a.png"/>`
	for _, kind := range kinds {
		text += fmt.Sprintf(`<Relationship Id="%s" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/%[1]s" Target="%[1]s"/>`, kind)
	}
	return text + "</Relationships>"
}

// workbook has the styles 1 for dates, 2 for percentages and 3 for times.
func workbook(t testing.TB, worksheet string, changes map[string]string) string {
	parts := map[string]string{
		"_rels/.rels":               relations("officeDocument"),
		"_rels/officeDocument.rels": relations("worksheet", "styles", "sharedStrings", "person"),
		"_rels/worksheet.rels":      relations("comments", "threadedComment", "drawing"),
		"_rels/drawing.rels":        relations("chart"),
		"chart":                     "<chartSpace><chart><title><tx><p><t>Sales</t></p></tx></title></chart></chartSpace>",
		"officeDocument":            `<workbook><sheets><sheet name="Plan" r:id="worksheet"/></sheets></workbook>`,
		"worksheet":                 `<worksheet><dimension ref="A1:XFD1048576"/>` + worksheet + "</worksheet>",
		"sharedStrings":             "<sst><si><r><t>one_x000D_</t></r><r><t>two</t></r><rPh><t>guide</t></rPh></si></sst>",
		"styles": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>
			<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="20"/></cellXfs></styleSheet>`,
	}
	maps.Copy(parts, changes)
	return ooxmltest.File(t, "officeDocument", parts)
}

// rows makes a cell of each comma-separated text, unless it is a cell already.
func rows(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("<row>")
		for cell := range strings.SplitSeq(line, ",") {
			if !strings.HasPrefix(cell, "<") {
				cell = `<c t="inlineStr"><is><t>` + cell + "</t></is></c>"
			}
			text.WriteString(cell)
		}
		text.WriteString("</row>")
	}
	return "<sheetData>" + text.String() + "</sheetData>"
}

func check(t *testing.T, file, want string, codes ...string) stage.Import {
	t.Helper()
	imported := stagetest.StartImporter(t, Importer(), "").Run(t, "raw/Budget.xlsx", file)
	if diff := cmp.Diff("---\ntitle: Budget\n---\n## Plan\n\n"+want, imported.Documents[0].Markdown); diff != "" {
		t.Error(diff)
	}
	var got []string
	for _, d := range imported.Diagnostics {
		got = append(got, d.Code)
	}
	if diff := cmp.Diff(codes, got); diff != "" {
		t.Error(diff)
	}
	return imported
}

var values = rows(`<c t="s"><v>0</v></c>`, `<c s="1"><v>45352</v></c>`, `<c s="1" t="d"><v>2024-03-02T00:00:00</v></c>`, `<c s="2"><f>1/4</f><v>0.25</v></c>`,
	`<c s="3"><v>0.5</v></c>`, `<c t="b"><v>1</v></c>`, `<c t="e"><v>#N/A</v></c>`, `<c><f>A1+1</f><v/></c>`, `<c t="str"><f>""</f><v/></c>`)

func TestValues(t *testing.T) {
	check(t, workbook(t, values, nil),
		"| one<br>two |\n| --- |\n| 2024-03-01 |\n| 2024-03-02 |\n| 25.0% |\n| 12:00 |\n| TRUE |\n| #N/A |\n| =A1+1 (not calculated) |\n", "not-calculated")
}

func TestValuesBehindTheText(t *testing.T) {
	sheets, err := sheet.ReadWorkbook(t.Context(), &stage.Source{Content: strings.NewReader(workbook(t, values, nil))}, 100)
	if err != nil {
		t.Fatal(err)
	}
	date, share, noon := sheets[0].Rows[1][0], sheets[0].Rows[3][0], sheets[0].Rows[4][0]
	if date.Kind != sheet.Date || !date.Time().Equal(time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)) ||
		share.Kind != sheet.Number || share.Number != 0.25 || noon.Kind != sheet.Duration || noon.Number != 0.5 {
		t.Errorf("got %#v, %#v and %#v", date, share, noon)
	}
}

func TestWorkbookSettings(t *testing.T) {
	settings := map[string]string{"officeDocument": `<workbook><workbookPr date1904="1"/><calcPr fullCalcOnLoad="1"/>
		<sheets><sheet name="Plan" r:id="worksheet"/><sheet name="Pay" state="veryHidden" r:id="worksheet"/></sheets></workbook>`}
	check(t, workbook(t, rows(`<c s="1"><v>1</v></c>`, "<c><f>1+1</f><v>0</v></c>"), settings),
		"| 1904-01-02 |\n| --- |\n| =1+1 (not calculated) |\n", "not-calculated", "hidden-sheet")
}

var merged = rows("Title", "", "Team,Sales,,,Note", ",Q1,Q2", "Ops,1,2,,x", ",3") +
	`<mergeCells><mergeCell ref="A1:E1"/><mergeCell ref="A3:A4"/><mergeCell ref="B3:C3"/><mergeCell ref="A5:A1048576"/></mergeCells>
	<hyperlinks><hyperlink ref="E5" r:id="web"/></hyperlinks>`

func TestMergedCells(t *testing.T) {
	check(t, workbook(t, merged, nil),
		"Title\n\n| Team | Sales Q1 | Sales Q2 | Note |\n| --- | --- | --- | --- |\n| Ops | 1 | 2 | [x](https://example.com) |\n| Ops | 3 |  |  |\n")
}

func TestCommentsAndDrawings(t *testing.T) {
	imported := check(t, workbook(t, `<sheetData><row r="1048576"><c r="XFD1048576"><v>7</v></c></row></sheetData><drawing r:id="drawing"/>`, map[string]string{
		"comments": `<comments><authors><author>Ops</author><author>tc=1</author></authors><commentList>
			<comment ref="AA2" authorId="0"><text><t>Ops: Why?</t></text></comment><comment ref="B1" authorId="1"><text><t>copy</t></text></comment></commentList></comments>`,
		"threadedComment": `<list><threadedComment ref="B1" personId="p"><text>So.</text></threadedComment></list>`,
		"person":          `<list><person id="p" displayName="Sales"/></list>`,
		"drawing":         `<wsDr><txBody><p><t>Box</t></p></txBody><chart r:id="chart"/><pic><nvPicPr><cNvPr descr="Map"/></nvPicPr><blipFill><blip r:embed="png"/></blipFill></pic></wsDr>`,
		"media/a.png":     "PNG",
	}), "7\n\nBox\n\nChart: Sales\n\n![Map](media/a.png)\n\n> Comment on AA2 by Ops: Why?\n\n> Comment on B1 by Sales: So.\n")
	if diff := cmp.Diff([]stage.Asset{{Name: "media/a.png", Data: []byte("PNG")}}, imported.Assets); diff != "" {
		t.Error(diff)
	}
}

func TestFailures(t *testing.T) {
	long := map[string]string{"sharedStrings": "<sst><si><t>" + strings.Repeat("a", 1<<20) + "</t></si></sst>"}
	for _, test := range []struct{ file, code string }{
		{workbook(t, rows(), nil), "no-text"},
		{workbook(t, values, nil)[:300], "damaged"},
		{workbook(t, rows(`<c t="s"><v>9</v></c>`), nil), "damaged"},
		{"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"), "encrypted"},
		{workbook(t, rows(strings.Repeat(`<c t="s"><v>0</v></c>,`, 5000)), long), "too-large"},
	} {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/a.xlsx", test.file)
		if problem, _ := errors.AsType[okf.Diagnostic](err); problem.Code != test.code {
			t.Errorf("got %v, want %s", err, test.code)
		}
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(values)
	f.Add(merged)
	f.Fuzz(func(t *testing.T, worksheet string) {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/a.xlsx", workbook(t, worksheet, nil))
		if problem, _ := errors.AsType[okf.Diagnostic](err); err != nil && problem.Remedy == "" {
			t.Errorf("a failure with no remedy: %v", err)
		}
	})
}

func BenchmarkHundredThousandRows(b *testing.B) {
	lines := make([]string, 100_000)
	for i := range lines {
		lines[i] = fmt.Sprintf(`user%d,north,<c t="s"><v>0</v></c>,<c s="1"><v>45352</v></c>`, i) + strings.Repeat(`,<c s="2"><v>0.25</v></c>,<c><v>7</v></c>`, 3)
	}
	file, importer := workbook(b, rows(lines...), nil), stagetest.StartImporter(b, Importer(), "")
	for b.Loop() {
		importer.Run(b, "raw/a.xlsx", file)
	}
}
