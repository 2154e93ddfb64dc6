package markdown

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func TestEscapesOnlyWhatItMust(t *testing.T) {
	for text, want := range map[string]string{
		`snake_case_name, 2 * 3 * 4, C:\dir, R&D, a < b, [1] (see), a | b, #tag, ~5`: "",
		"a lone* star": "", "1.5 times": "", "-5 degrees": "",
		"# x": `\# x`, "1. x": `1\. x`, "*a*": `\*a\*`, "[[a]]": `\[[a]]`, "<b>": `\<b>`, "&amp;": `\&amp;`, "---": `\---`, "+++": `\+++`, "    a": "a",
	} {
		if want == "" {
			want = text
		}
		if got := inline([]Run{Text(text)}, inParagraph); got != want {
			t.Errorf("%q was written %q, want %q", text, got, want)
		}
	}
}

func TestBlocks(t *testing.T) {
	w := Writer{Title: "A: title"}
	w.Heading(9, Text("Two\nlines"))
	w.Paragraph(Text("Wow!"), Run{Note: "1"}, Text("(sic) "), Run{Text: "bo", Style: Bold}, Run{Text: "ld ", Style: Bold}, Text("end"))
	w.Item(10, 1, Text("one"))
	w.Item(30, 5, Text("five"))
	w.Continue(10, Text("more"))
	w.Item(10, 1, Text("again"))
	w.Item(20, Bullet, Run{Text: "规模：", Style: Bold}, Text("小"))
	w.Code("go", "```\n")
	w.Table(2)
	w.Row([]Run{Text("a|b")}, []Run{Text("c\nd")})
	w.Row([]Run{Text("1")})
	w.Footnote("1", Text("first\n- second"))
	want := "---\ntitle: \"A: title\"\n---\n###### Two lines\n\nWow\\![^1]\\(sic) **bold** end\n\n" +
		"1. one\n\n   5. five\n\n   more\n1) again\n   - **规模**：小\n\n````go\n```\n````\n\n" +
		"| a\\|b | c<br>d |\n| --- | --- |\n| 1 | |\n\n[^1]: first  \n    \\- second\n"
	file := okf.Parse(w.String())
	if diff := cmp.Diff(okf.Parse(want).Body, file.Body); diff != "" || file.Frontmatter.Text(okf.KeyTitle) != w.Title {
		t.Errorf("%s\n%s", w.String(), diff)
	}
	if _, blocks := shown(t, w.String()); blocks != "h6 p sup ol li p ol li p ol li ul li pre table thead tr th th tbody tr td td div hr ol li p " {
		t.Errorf("shown as %s", blocks)
	}
}

func TestTypedItem(t *testing.T) {
	for text, want := range map[string]string{
		"- **Size**: S / L": "- **Size**: S / L\n", "* **Size:** S / L": "- **Size**: S / L\n", "•\tplain": "- plain\n",
		"- plain": "", "- **not** a label": "", "-**Size**: S": "", "": "",
	} {
		var w Writer
		if content, typed := TypedItem([]Run{Text(text)}); typed {
			w.Item(0, Bullet, content...)
		}
		if w.String() != want {
			t.Errorf("%q was written %q, want %q", text, w.String(), want)
		}
	}
}
