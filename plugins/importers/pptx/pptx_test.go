package pptx

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

// file names the slides' parts in the reverse of their order. The second has notes and comments.
func file(t testing.TB, slides ...string) string {
	t.Helper()
	parts := ooxmltest.Parts{
		"core.xml":              "<coreProperties><title>PowerPoint Presentation</title></coreProperties>",
		"master.xml":            `<sldMaster><txStyles><bodyStyle><lvl1pPr><buChar/></lvl1pPr><lvl2pPr><buChar/></lvl2pPr></bodyStyle></txStyles></sldMaster>`,
		"_rels/layout.xml.rels": ooxmltest.Relations("m slideMaster master.xml"),
		"layout.xml":            slide(shape(`<ph idx="1"/>`, place(0, 5, 9, 1), "") + shape(`<ph idx="2"/>`, place(0, 1, 9, 1), "<lstStyle><lvl1pPr><buNone/></lvl1pPr></lstStyle>")),
		"notes.xml":             slide(shape(`<ph type="body"/>`, "", p("", "Say this")) + shape(`<ph type="sldNum"/>`, "", p("", "2"))),
		"comments.xml":          `<cmLst><cm authorId="0"><txBody>` + p("", "Why?") + `</txBody><replyLst><reply><txBody>` + p("", "Because") + `</txBody></reply></replyLst></cm></cmLst>`,
		"authors.xml":           `<authorLst><author id="0" name="Reviewer"/></authorLst>`,
		"a.png":                 "PNG",
	}
	list, relations := "", []string{"a authors authors.xml"}
	for i, content := range slides {
		name, own := fmt.Sprintf("slide%d.xml", len(slides)-i), []string{"l slideLayout layout.xml", "png image a.png", "web hyperlink https://example.com/"}
		if i == 1 {
			own = append(own, "n notesSlide notes.xml", "c comments comments.xml")
		}
		parts[name], parts["_rels/"+name+".rels"] = content, ooxmltest.Relations(own...)
		list, relations = list+`<sldId id="256" r:id="`+name+`"/>`, append(relations, name+" slide "+name)
	}
	parts["deck.xml"], parts["_rels/deck.xml.rels"] = "<presentation><sldIdLst>"+list+"</sldIdLst></presentation>", ooxmltest.Relations(relations...)
	return ooxmltest.File(t, "deck.xml", parts)
}

func slide(shapes string) string       { return "<sld><cSld><spTree>" + shapes + "</spTree></cSld></sld>" }
func title(text string) string         { return shape(`<ph type="title"/>`, "", p("", text)) }
func p(properties, text string) string { return "<p>" + properties + "<r><t>" + text + "</t></r></p>" }

func shape(mark, place, body string) string {
	return "<sp><nvSpPr><nvPr>" + mark + "</nvPr></nvSpPr><spPr>" + place + "</spPr><txBody>" + body + "</txBody></sp>"
}

func place(x, y, width, height int) string {
	const inch = 914_400
	return fmt.Sprintf(`<xfrm><off x="%d" y="%d"/><ext cx="%d" cy="%d"/></xfrm>`, x*inch, y*inch, width*inch, height*inch)
}

const (
	numberedFrom3 = `<pPr><buAutoNum startAt="3"/></pPr>`
	picture       = `<pic><nvPicPr><cNvPr descr="Map"/></nvPicPr><blipFill><blip r:embed="png"/></blipFill></pic>`
)

var conversions = []struct{ name, shapes, want string }{
	{"what the layout gives", shape(`<ph idx="1"/>`, "", p("", "a")+p(`<pPr lvl="1"/>`, "b")+p("<pPr><buNone/></pPr>", "c")) + shape(`<ph idx="2"/>`, "", p("", "above")) + shape(`<ph type="ftr"/>`, "", p("", "footer")),
		"above\n\n- a\n  - b\n\nc"},
	{"numbers", shape("", "", p(numberedFrom3, "a")+p(`<pPr lvl="1"><buAutoNum/></pPr>`, "b")+p(numberedFrom3, "c")), "3. a\n   1. b\n4. c"},
	{"columns", shape("", place(5, 1, 4, 1), p("", "c")) + shape("", place(0, 2, 4, 3), p("", "b")) + shape("", place(0, 6, 9, 1), p("", "e")) +
		"<grpSp><grpSpPr>" + place(5, 2, 4, 3) + "</grpSpPr>" + shape("", "", p("", "d")) + "</grpSp>" + shape("", place(0, 1, 4, 1), p("", "a")),
		"a\n\nb\n\nc\n\nd\n\ne"},
	{"runs", shape("", "", `<p><r><rPr b="1"><hlinkClick r:id="web"/></rPr><t>a</t></r><br/><r><rPr><latin typeface="Consolas"/></rPr><t>b</t></r></p>`+p("", "- **Size**: S / L")),
		"[**a**](https://example.com/)  \n`b`\n\n- **Size**: S / L"},
	{"a table", `<graphicFrame><graphic><graphicData><tbl><tr><tc><txBody>` + p("", "a") + p("", "b") + `</txBody></tc><tc hMerge="1"><txBody>` + p("", "covered") + `</txBody></tc></tr></tbl></graphicData></graphic></graphicFrame>`,
		"| a<br>b |  |\n| --- | --- |"},
	{"a picture and a hidden shape", picture + `<sp><nvSpPr><cNvPr hidden="1"/></nvSpPr><txBody>` + p("", "x") + "</txBody></sp>", "![Map](image1.png)"},
}

func TestConversions(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	for _, c := range conversions {
		if diff := cmp.Diff("# Title\n\n"+c.want+"\n", importer.Run(t, "a.pptx", file(t, slide(c.shapes+title("Title")))).Documents[0].Markdown); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestSlidesAreSections(t *testing.T) {
	hidden := strings.Replace(slide(title("Secret")), "<sld>", `<sld show="0">`, 1)
	got := stagetest.StartImporter(t, Importer(), "").Run(t, "a.ppsx", file(t, slide(title("Deck")), slide(title("Second")), hidden, slide(""), slide(picture)))
	want := "# Deck\n\n## Second\n\n### Speaker notes\n\nSay this\n\n> Comment by Reviewer: Why?\n\n> Comment: Because\n\n## Slide 5\n\n![Map](image1.png)\n"
	if diff := cmp.Diff(want, got.Documents[0].Markdown); diff != "" {
		t.Error(diff)
	}
	if len(got.Diagnostics) != 1 || got.Diagnostics[0].Message != "hidden slides were left out (1)" {
		t.Errorf("reported %v", got.Diagnostics)
	}
}

func TestUntitledDeckIsNamedAfterItsFile(t *testing.T) {
	got := stagetest.StartImporter(t, Importer(), "").Run(t, "raw/Q3 plan.pptx", file(t, slide(shape("", "", p("", "text")))))
	if page := okf.Parse(got.Documents[0].Markdown); page.Frontmatter.Text(okf.KeyTitle) != "Q3 plan" {
		t.Errorf("got %q", page.Text())
	}
}

func TestRefusals(t *testing.T) {
	for code, content := range map[string]string{
		"no-text":   file(t, slide(picture)),
		"damaged":   file(t, "<sld>"),
		"too-large": ooxmltest.File(t, "a.xml", ooxmltest.Parts{"a.xml": "<presentation><sldIdLst>" + strings.Repeat("<sldId/>", maxSlides+1) + "</sldIdLst></presentation>"}),
	} {
		var problem okf.Diagnostic
		if _, err := stagetest.StartImporter(t, Importer(), "").Try("a.pptx", content); !errors.As(err, &problem) || problem.Code != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range conversions {
		f.Add(c.shapes)
	}
	importer := stagetest.StartImporter(f, Importer(), "")
	f.Fuzz(func(t *testing.T, shapes string) {
		ooxmltest.CheckImport(t, importer, "a.pptx", file(t, slide(shapes)))
	})
}

func BenchmarkFiveHundredSlides(b *testing.B) {
	shapes := title("Title")
	for _, c := range conversions {
		shapes += c.shapes
	}
	importer, content := stagetest.StartImporter(b, Importer(), ""), file(b, slices.Repeat([]string{slide(shapes)}, 500)...)
	for b.Loop() {
		importer.Run(b, "a.pptx", content)
	}
}
