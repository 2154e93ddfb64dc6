package docx

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

const courier = `<rFonts ascii="Courier New"/>`

var conversions = []struct{ name, body, want string }{
	{"headings", styled("Titel", "Plan") + styled("Sub", "Draft") + styled("H1", "One") + styled("Own", "Four") + styled("Own2", "Part") + styled("Loop", "Text"),
		"# Plan\n\nDraft\n\n## One\n\n## IV Four\n\n### IV.a Part\n\nText"},
	{"numbered lists", item(2, 0, r("a")) + item(2, 1, r("b")) + item(1, 1, r("c")) + p(r("pause")) + item(2, 0, r("d")) + pWith(`<ind left="720"/>`, r("more")) + item(4, 0, r("e")),
		"1. a\n   - 1.1 b\n   - c\n\npause\n\n2. d\n\n   more\n1) e"},
	{"lists by style", styled("B1", "a") + styled("B2", "b") + styled("B1", "c") + pWith(`<pStyle val="B1"/><numPr><numId val="0"/></numPr>`, r("d")),
		"- a\n  - b\n- c\n\nd"},
	{"emphasis", p(rWith(`<rStyle val="Strong"/>`, "a ") + rWith(`<rStyle val="Strong"/><b val="0"/>`, "b ") + rWith("<strike/>", "c") + r(" 10") + rWith(`<vertAlign val="superscript"/>`, "-3") + `<r><sym font="Symbol" char="F06D"/></r>`),
		"**a** b ~~c~~ 10⁻³μ"},
	{"code", p(rWith(courier, "if a {")) + p("") + styled("SourceCode", "  *b*") + p(r("run ")+rWith(courier, "ls")),
		"```\nif a {\n\n  *b*\n```\n\nrun `ls`"},
	{"code within a step", item(2, 0, r("a")) + pWith(`<ind left="720"/>`, rWith(courier, "ls")) + item(2, 1, r("b")) + p(rWith(courier, "cd")),
		"1. a\n\n   ```\n   ls\n   ```\n   - 1.1 b\n\n```\ncd\n```"},
	{"a long quote", styled("Quote", "a") + styled("Quote", "b") + p(r("c")) + styled("Quote", "d"), "> a\n>\n> b\n\nc\n\n> d"},
	{"a checklist", item(6, 0, r("done")), "- ☒ done"},
	{"look-alikes", p(r("# a")) + p(r("- b")) + p(r("**c** [[d]]")), "\\# a\n\n\\- b\n\n\\*\\*c\\*\\* \\[[d]]"},
	{"sliders", item(1, 0, rWith("<b/>", "Team ")+rWith("<b/><i/>", "size:")+r(" A / B")) + item(1, 0, r("**Pace**: A / B")) + p(r("•")+"<r><tab/></r>"+rWith("<b/>", "Risk")+r(": A / B")) +
		p(r("- ")+rWith("<b/>", "Cost: ")+r("A / B")+"<r><br/></r>"+r("- **Ti")+r("me**: A / B")),
		"- **Team size**: A / B\n- **Pace**: A / B\n- **Risk**: A / B\n- **Cost**: A / B\n- **Time**: A / B"},
	{"links", p(`<hyperlink r:id="web" anchor="b">` + r("one") + `</hyperlink><hyperlink anchor="c">` + r(" two ") + "</hyperlink>" + openField(` HYPERLINK "https://example.com/" \l "d" `) + r("three") + mark("end") + r(" four")),
		"[one](https://example.com/a#b) two [three](https://example.com/#d) four"},
	{"an unclosed field", p(r("a")+mark("begin")) + p(r("b")), "a\n\nb"},
	{"contents", styled("TOCHeading", "Contents") + pWith(`<pStyle val="TOC1"/>`, openField("TOC")+r("One 1")) + p(mark("end")) + styled("H1", "One"), "# One"},
	{"forms", `<sdt><sdtPr><alias val="No"/></sdtPr><sdtContent>` + p(`<r><fldChar fldCharType="begin"><ffData><checkBox><checked/></checkBox></ffData></fldChar></r>`+mark("end")+"<sdt><sdtContent>"+r(" Yes")+"</sdtContent></sdt>") + "</sdtContent></sdt>", "☒ Yes"},
	{"changes and hidden text", pWith("<rPr><del/></rPr>", r("a")+`<del><r><delText>x</delText><footnoteReference id="8"/></r></del><moveFrom>`+r("x")+"</moveFrom>") + p("<ins>"+r("b")+"</ins>"+rWith("<vanish/>", "x")) + styled("Secret", "x") +
		"<tbl><tr><trPr><del/></trPr>" + cell(p(r("x"))) + "</tr></tbl>", "ab"},
	{"notes", p(r("a") + `<r><footnoteReference id="7"/><endnoteReference id="7"/><commentReference id="0"/></r>`),
		"a[^1][^2][^comment-1]\n\n[^1]: Foot  \n    more\n\n[^2]: End[^2]\n\n[^comment-1]: Comment by Reviewer: Sure?"},
	{"tables", "<tbl><tr>" + cell(`<tcPr><gridSpan val="2"/></tcPr>`+p(rWith("<b/>", "a|b"))) + "</tr><tr>" + cell(item(1, 0, r("c"))+item(1, 0, r("d"))) +
		"<sdt><sdtContent>" + cell("<tbl><tr>"+cell(p(r("e")))+cell(p(r("f")))+"</tr></tbl>") + "</sdtContent></sdt></tr></tbl><tbl><tr>" + cell(styled("H1", "Framed")) + "</tr></tbl>",
		"| a\\|b |  |\n| --- | --- |\n| • c<br>• d | e; f |\n\n# Framed"},
	{"a text box", p(r("a") + "<r><AlternateContent><Choice><drawing><txbxContent>" + p(r("box")) + "</txbxContent></drawing></Choice><Fallback><pict><txbxContent>" + p(r("box")) + "</txbxContent></pict></Fallback></AlternateContent></r>" + r("b")), "ab\n\nbox"},
	{"an equation", p("<oMath>" + r("x=") + "<f><num><sSup><e>" + r("a") + "</e><sup>" + r("2") + "</sup></sSup></num><den><rad><e>" + r("b+1") + "</e></rad></den></f></oMath>"), "x=(a^2)/(√(b+1))"},
	{"a chart", p(drawing(`<chart r:id="chart"/>`)), "Share\n\n|  | Ours |\n| --- | --- |\n| 2024-01-01 |  |\n| 2024-01-02 | 7% |"},
	{"SmartArt", p(drawing(`<relIds r:dm="art"/>`)), "- First\n  - Within\n- Second"},
}

func TestConversions(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	for _, c := range conversions {
		if diff := cmp.Diff(c.want+"\n", importer.Run(t, "a.docx", file(t, "", c.body)).Documents[0].Markdown); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestTitle(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	for _, c := range []struct{ stated, body, want string }{
		{"Stated", styled("H1", "Heading"), "Heading"},
		{"Stated", styled("H1", "Heading") + styled("Titel", "Styled"), "Styled"},
		{"Stated", p(r("text")), "Stated"},
		{"Document1", p(r("text")), "name"},
		{"Microsoft Word - old.doc", p(r("text")), "name"},
	} {
		page := okf.Parse(importer.Run(t, "name.DOTX", file(t, c.stated, c.body)).Documents[0].Markdown)
		if outline := okf.ParseOutline(page.Body, 1); okf.Title(page.Frontmatter, &outline, "name.md") != c.want {
			t.Errorf("the title is not %q in:\n%s", c.want, page.Text())
		}
	}
}

func TestImages(t *testing.T) {
	picture := drawing(`<docPr descr="A [map]"/><blip r:embed="png"/>`)
	got := stagetest.StartImporter(t, Importer(), "").Run(t, "a.docx", file(t, "", p(picture+picture)+p(`<r><pict><shape alt="Old"><imagedata r:id="emf"/></shape></pict></r>`)))
	if want := strings.Repeat(`![A \[map\]](image1.png)`, 2) + "\n\nOld\n"; got.Documents[0].Markdown != want {
		t.Errorf("got %q", got.Documents[0].Markdown)
	}
	if diff := cmp.Diff([]stage.Asset{{Name: "image1.png", Data: []byte("PNG")}}, got.Assets); diff != "" {
		t.Error(diff)
	}
	if len(got.Diagnostics) != 1 || !strings.Contains(got.Diagnostics[0].Message, "EMF") {
		t.Errorf("reported %v", got.Diagnostics)
	}
}

func TestRefusals(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	longLink := openField("HYPERLINK " + strings.Repeat("a", 8000))
	for name, c := range map[string]struct{ file, code string }{
		"only an image": {file(t, "Title", p(drawing(`<docPr descr="Scan"/><blip r:embed="png"/>`))), "no-text"},
		"a workbook":    {ooxmltest.File(t, "a.xml", ooxmltest.Parts{"a.xml": "<workbook/>"}), "damaged"},
		"a vast span":   {file(t, "", "<tbl><tr>"+cell(`<tcPr><gridSpan val="2000000000"/></tcPr>`)+cell("")+"</tr></tbl>"), "too-large"},
		"much padding":  {file(t, "", "<tbl><tr>"+strings.Repeat(cell(p(r("a"))), 1100)+"</tr>"+strings.Repeat("<tr>"+cell(p(r("a")))+"</tr>", 1100)+"</tbl>"), "too-large"},
		"many lines":    {file(t, "", p(r(strings.Repeat("a\n", 1_100_000)))), "too-large"},
		"a link reused": {file(t, "", p(longLink+strings.Repeat(r("a"), 5000))), "too-large"},
	} {
		var problem okf.Diagnostic
		if _, err := importer.Try("a.docx", c.file); !errors.As(err, &problem) || problem.Code != c.code {
			t.Errorf("%s: got %v, want %s", name, err, c.code)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range conversions {
		f.Add(c.body, testStyles, testNumbering, testChart+testDiagram)
	}
	importer := stagetest.StartImporter(f, Importer(), "")
	f.Fuzz(func(t *testing.T, body, styles, numbering, graphic string) {
		ooxmltest.CheckImport(t, importer, "a.docx", ooxmltest.File(t, "d", ooxmltest.Parts{
			"d": "<document><body>" + body + "</body></document>", "s": styles, "n": numbering, "g": graphic,
			"_rels/d.rels": ooxmltest.Relations("s styles s", "n numbering n", "chart chart g", "art diagramData g"),
		}))
	})
}

func BenchmarkThousandPages(b *testing.B) {
	sentence := r("Each page has some five hundred words, ") + rWith("<b/>", "a few of them bold, ") + r("in runs as short as those that Word leaves. ")
	row := "<tr>" + strings.Repeat(cell(p(r("a cell"))), 4) + "</tr>"
	page := styled("H1", "Heading") + strings.Repeat(p(strings.Repeat(sentence, 4)), 5) + strings.Repeat(item(2, 0, sentence), 4) + "<tbl>" + strings.Repeat(row, 4) + "</tbl>"
	importer, content := stagetest.StartImporter(b, Importer(), ""), file(b, "", strings.Repeat(page, 1000))
	for b.Loop() {
		importer.Run(b, "a.docx", content)
	}
}
