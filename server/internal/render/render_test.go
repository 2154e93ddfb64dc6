package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// rendered puts a body in a wiki with one other node and two images.
func rendered(tb testing.TB, body string) Result {
	tb.Helper()
	result, err := HTML(Page{
		Body: body, Title: "The Title", Widget: "<b>widget</b>\n",
		Resolve: func(link okf.Link) Target {
			switch {
			case okf.Stem(link.Target) == "On Call":
				return Target{Node: `ops/"On Call"`}
			case link.Wiki && !strings.Contains(link.Target, "."):
				return Target{Missing: link.Target}
			}
			return Target{}
		},
		Image: func(link okf.Link) Image {
			return map[string]Image{"small.png": {"raw/small.png", "data:image/png;base64,AA=="}, "big.png": {Path: "raw/big.png"}}[link.Target]
		},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// expect compares without line breaks, and without the paragraph around a line.
func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for body, want := range cases {
		got := strings.ReplaceAll(rendered(t, body).HTML, "\n", "")
		if got != want && got != "<p>"+want+"</p>" {
			t.Errorf("%q\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	const node, outside = `<a href="#" data-node="ops/&#34;On Call&#34;"`, `data-external="" rel="noopener noreferrer"`
	expect(t, map[string]string{
		"[[On Call]]":                    node + `>On Call</a>`,
		"[[On Call#Rota#What's new?|x]]": node + ` data-anchor="md-whats-new">x</a>`,
		"[x](On%20Call.md#whats-new)":    node + ` data-anchor="md-whats-new">x</a>`,
		`<a href="On Call.md">x</a>`:     node + `>x</a>`,
		"![[On Call]]":                   node + `>On Call</a>`,
		"[[Ghost: a 100% tale]]":         `<a href="#" data-missing="Ghost: a 100% tale">Ghost: a 100% tale</a>`,
		"[[#Steps]]":                     `<a href="#md-steps" data-anchor="md-steps">Steps</a>`,
		"[x](#步骤)":                       `<a href="#md-步骤" data-anchor="md-步骤">x</a>`,
		"[x](plan.pdf)":                  `<a data-file="plan.pdf">x</a>`,
		"[x](ftp://example.org/#a)":      `<a>x</a>`,
		"https://example.org/a":          `<a href="https://example.org/a" ` + outside + `>https://example.org/a</a>`,
		"[x](//example.org)":             `<a href="https://example.org" ` + outside + `>x</a>`,
		"`[[Ghost]]`":                    `<code>[[Ghost]]</code>`,
	})
}

func TestImages(t *testing.T) {
	expect(t, map[string]string{
		"![a](small.png)![b](small.png)":     `<img src="data:image/png;base64,AA==" alt="a"/><img data-image="raw/small.png" alt="b"/>`,
		"![[big.png|300]]":                   `<img width="300" data-image="raw/big.png" alt=""/>`,
		`<img src="big.png" width="50%">`:    `<img width="50%" data-image="raw/big.png" alt=""/>`,
		"![](a/gone.png)":                    `<span class="missing-image">gone.png</span>`,
		"![a](https://example.org/a.png)":    `<a class="remote-image" href="https://example.org/a.png" data-external="" rel="noopener noreferrer">a</a>`,
		"[![a](https://example.org/a)](#up)": `<a href="#md-up" data-anchor="md-up"><span class="remote-image">a</span></a>`,
	})
}

func TestBlocks(t *testing.T) {
	expect(t, map[string]string{
		"> [!WARNING]\n> Hot.\n\nOut.":        `<div data-callout="warning" class="callout"><p class="callout-title">Warning</p><p>Hot.</p></div><p>Out.</p>`,
		"> [!faq]+ Why *so*?\n> - a":          `<details data-callout="important" open="" class="callout"><summary class="callout-title">Why so?</summary><ul><li>a</li></ul></details>`,
		"!!! tip \"Try\"\n\n    In.\n\nOut.":  `<div data-callout="tip" class="callout"><p class="callout-title">Try</p><p>In.</p></div><p>Out.</p>`,
		"> [!x](#y)":                          `<blockquote><p><a href="#md-y" data-anchor="md-y">!x</a></p></blockquote>`,
		"- [x] ~~a~~":                         `<ul><li><input checked="" disabled="" aria-label="Done" type="checkbox"/> <del>a</del></li></ul>`,
		"|a|\n|-:|":                           `<div class="table" tabindex="0"><table><thead><tr><th align="right">a</th></tr></thead></table></div>`,
		"<details><summary>a</summary>\n\nb":  `<details><summary>a</summary><p>b</p></details>`,
		"</div></div><kbd>a</kbd><!-- b -->":  `<kbd>a</kbd>`,
		"# the title\n\ntext":                 `text`,
		"text\n# The Title":                   `<p>text</p><h1 id="md-the-title">The Title</h1>`,
		"## Try\n```html\n<b>widget</b>\n```": ``,
		"a\n```html widget\nedited\n```":      `a`,
		"```\n<b>sample</b>\n```":             `<pre tabindex="0"><code>&lt;b&gt;sample&lt;/b&gt;</code></pre>`,
		"```Go\nreturn\n```":                  `<pre tabindex="0" data-language="go"><code><span class="hl-keyword">return</span></code></pre>`,
		"a[^n]\n\n[^n]: b": `<p>a<sup id="md-fnref-1"><a class="footnote-ref" href="#md-fn-1" data-anchor="md-fn-1">1</a></sup></p>` +
			`<div class="footnotes"><hr/><ol><li id="md-fn-1"><p>b` + "\u00a0" + `<a class="footnote-backref" href="#md-fnref-1" data-anchor="md-fnref-1">↩︎</a></p></li></ol></div>`,
	})
}

func TestOutline(t *testing.T) {
	got := rendered(t, "# The Title\n## A `b`\n## A b\n## a-b-1\n### Own {#mine}\n<h4>Raw</h4>\n\n```\n# code\n```").Outline
	want := []Heading{{2, "A b", "md-a-b"}, {2, "A b", "md-a-b-1"}, {2, "a-b-1", "md-a-b-1-1"}, {3, "Own", "md-mine"}, {4, "Raw", "md-raw"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHighlight(t *testing.T) {
	for _, c := range []struct{ language, code, want string }{
		{"go", `if n := f("a\"//"); n > 1.5 { // x`, `keyword(if) n := function(f)(string("a\"//")); n > number(1.5) { comment(// x)`},
		{"python", "x.class_ = '''a\nb''' # c", "x.class_ = string('''a\nb''') comment(# c)"},
		{"yaml", "a-b: it's http://x#y # z", "function(a-b): it's http://x#y comment(# z)"},
		{"json", `{"a": "b", "c": null}`, `{function("a"): string("b"), function("c"): keyword(null)}`},
		{"html", `<a href="x">1</a>`, `<keyword(a) function(href)=string("x")>1</keyword(a)>`},
		{"diff", "+a\n b", "inserted(+a\n) b"},
		{"unheard-of", "if 1", "if 1"},
	} {
		var got strings.Builder
		highlight(c.language, c.code, func(class, part string) {
			if class != "" {
				part = class + "(" + part + ")"
			}
			got.WriteString(part)
		})
		if got.String() != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.language, &got, c.want)
		}
	}
}

func FuzzHighlightKeepsTheText(f *testing.F) {
	f.Add("a \"b\\")
	f.Add("/* '''\n# <!-- `")
	f.Fuzz(func(t *testing.T, code string) {
		for name := range languages() {
			var joined strings.Builder
			if highlight(name, code, func(_, part string) { joined.WriteString(part) }); joined.String() != code {
				t.Fatalf("%s made %q", name, &joined)
			}
		}
	})
}

// hostile returns bodies of about a size that are known to make renderers blow up.
func hostile(size int) map[string]string {
	bodies := map[string]string{
		"definition": "[a]: /" + strings.Repeat("x", size/2) + "\n\n" + strings.Repeat("[a] ", size/8),
		"table":      strings.Repeat("|a", size/8) + "\n" + strings.Repeat("|-", size/8) + "\n" + strings.Repeat("a\n", size/4),
		"footnotes":  strings.Repeat("[^a]", size/4) + "\n\n[^a]: b",
		"code":       "```js\n" + strings.Repeat("1 ", size/2),
	}
	for _, unit := range []string{"A line of prose.\n\n", ">", "- ", "*a_ ", "[a](", "<b>", "<b id=a><p>", "# a\n", "[[a]]", "a@b.", "www.a", "~a", "> [!a]\n", "<a ", "![a](small.png)"} {
		bodies[unit] = strings.Repeat(unit, size/len(unit))
	}
	return bodies
}

func TestHostilePagesStayInProportion(t *testing.T) {
	const size = 30_000
	for name, body := range hostile(size) {
		if got := len(rendered(t, body).HTML); got > 1<<20+64*size {
			t.Errorf("%q made %d bytes", name, got)
		}
	}
}

func TestAVeryLongParagraphOrTableKeepsEveryLine(t *testing.T) {
	const lines = 2500
	for head, wanted := range map[string]string{"": "<p>", "|h|\n|-|\n": "<table>"} {
		got := rendered(t, head+strings.Repeat("[[a]]\n", lines)).HTML
		if blocks := strings.Count(got, wanted); strings.Count(got, "data-missing") != lines || (blocks > 1) != (head == "") {
			t.Errorf("%d links in %d of %s", strings.Count(got, "data-missing"), blocks, wanted)
		}
	}
}

func TestLimitsAreTold(t *testing.T) {
	for body, want := range map[string]bool{
		strings.Repeat(">", MaxDepth/2) + "a": false, strings.Repeat(">", MaxDepth) + "a": true, strings.Repeat("a", MaxBodyBytes+1): true,
	} {
		if got := rendered(t, body).Partial; got != want {
			t.Errorf("%.80q: partial = %v", body, got)
		}
	}
}

func BenchmarkHostile(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		for name, body := range hostile(size) {
			b.Run(fmt.Sprintf("%d/%q", size, name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					rendered(b, body)
				}
			})
		}
	}
}
