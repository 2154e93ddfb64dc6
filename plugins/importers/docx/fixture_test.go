package docx

import (
	"fmt"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/ooxml/ooxmltest"
)

// Prefixes do not matter to the reader, so these leave out all but that of relations.

const testStyles = `<styles>
<style styleId="Titel"><name val="Title"/></style>
<style styleId="Sub"><name val="Subtitle"/><basedOn val="Titel"/></style>
<style styleId="H1"><name val="Überschrift 1"/><rPr><b/><i/></rPr></style>
<style styleId="Own"><name val="Chapter"/><basedOn val="H1"/><pPr><numPr><numId val="3"/></numPr></pPr></style>
<style styleId="Own2"><name val="Part"/><pPr><outlineLvl val="1"/><numPr><numId val="3"/></numPr></pPr></style>
<style styleId="B1"><name val="List Bullet"/><pPr><numPr><numId val="1"/></numPr></pPr></style>
<style styleId="B2"><name val="List Bullet 2"/><pPr><numPr><numId val="5"/></numPr></pPr></style>
<style styleId="Strong"><rPr><b/></rPr></style>
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Loop"><basedOn val="Loop"/></style>
</styles>`

const testNumbering = `<numbering>
<abstractNum abstractNumId="1"><lvl ilvl="0"><numFmt val="bullet"/></lvl><lvl ilvl="1"><numFmt val="bullet"/></lvl></abstractNum>
<abstractNum abstractNumId="2"><lvl ilvl="0"><lvlText val="%1."/></lvl><lvl ilvl="1"><lvlText val="%1.%2"/></lvl></abstractNum>
<abstractNum abstractNumId="3"><lvl ilvl="0"><numFmt val="upperRoman"/><start val="4"/><lvlText val="%1"/></lvl>
 <lvl ilvl="1"><pStyle val="Own2"/><numFmt val="lowerLetter"/><lvlText val="%1.%2"/></lvl></abstractNum>
<abstractNum abstractNumId="5"><lvl ilvl="0"><numFmt val="bullet"/><pPr><ind left="1080"/></pPr></lvl></abstractNum>
<num numId="1"><abstractNumId val="1"/></num><num numId="2"><abstractNumId val="2"/></num><num numId="3"><abstractNumId val="3"/></num>
<num numId="4"><abstractNumId val="2"/><lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>
<num numId="5"><abstractNumId val="5"/></num>
<abstractNum abstractNumId="6"><lvl ilvl="0"><numFmt val="bullet"/><lvlText val="☒"/></lvl></abstractNum><num numId="6"><abstractNumId val="6"/></num>
</numbering>`

const testChart = `<chartSpace><chart><title><tx><p><t>Share</t></p></tx></title><plotArea><lineChart><ser><tx><v>Ours</v></tx>
<cat><formatCode>m/d/yyyy</formatCode><pt idx="0"><v>45292</v></pt><pt idx="1"><v>45293</v></pt></cat>
<val><formatCode>0%</formatCode><pt idx="1"><v>0.07</v></pt></val></ser></lineChart></plotArea></chart></chartSpace>`

const testDiagram = `<dataModel><ptLst><pt modelId="0" type="doc"/><pt modelId="2"><t><p><t>Second</t></p></t></pt>
<pt modelId="1"><t><p><t>First</t></p></t></pt><pt modelId="3"><t><p><t>Within</t></p></t></pt></ptLst>
<cxnLst><cxn srcId="0" destId="2" srcOrd="1"/><cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="1" destId="3"/><cxn srcId="3" destId="0"/></cxnLst></dataModel>`

func file(t testing.TB, title, body string) string {
	t.Helper()
	return ooxmltest.File(t, "word/document.xml", ooxmltest.Parts{
		"word/document.xml": "<document><body>" + body + "</body></document>",
		"word/_rels/document.xml.rels": ooxmltest.Relations("s styles styles.xml", "n numbering numbering.xml", "f footnotes footnotes.xml",
			"e endnotes endnotes.xml", "c comments comments.xml", "web hyperlink https://example.com/a", "png image a.PNG", "emf image b.emf",
			"chart chart chart.xml", "art diagramData /art.xml"),
		"core.xml":           "<coreProperties><title>" + title + "</title></coreProperties>",
		"word/styles.xml":    testStyles,
		"word/numbering.xml": testNumbering,
		"word/footnotes.xml": `<footnotes><footnote id="7">` + p(r("Foot")) + p(r("more")) + `</footnote><footnote id="8">` + p(r("Gone")) + `</footnote></footnotes>`,
		"word/endnotes.xml":  `<endnotes><endnote id="7">` + p(r("End")+`<r><endnoteReference id="7"/></r>`) + `</endnote></endnotes>`,
		"word/comments.xml":  `<comments><comment id="0" author="Reviewer">` + p(r("Sure?")) + `</comment></comments>`,
		"word/a.png":         "PNG", "word/b.emf": "EMF", "word/chart.xml": testChart, "art.xml": testDiagram,
	})
}

func p(content string) string          { return "<p>" + content + "</p>" }
func r(text string) string             { return "<r><t>" + text + "</t></r>" }
func rWith(look, text string) string   { return "<r><rPr>" + look + "</rPr><t>" + text + "</t></r>" }
func pWith(layout, runs string) string { return p("<pPr>" + layout + "</pPr>" + runs) }
func styled(style, text string) string { return pWith(`<pStyle val="`+style+`"/>`, r(text)) }
func cell(content string) string       { return "<tc>" + content + "</tc>" }
func drawing(content string) string {
	return "<r><drawing><inline>" + content + "</inline></drawing></r>"
}
func mark(kind string) string { return `<r><fldChar fldCharType="` + kind + `"/></r>` }
func openField(code string) string {
	return mark("begin") + "<r><instrText>" + code + "</instrText></r>" + mark("separate")
}

func item(list, level int, runs string) string {
	return pWith(fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, level, list), runs)
}
