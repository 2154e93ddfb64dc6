package html

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

var pages = map[string]struct{ html, want string }{
	"furniture": {`<title>Plan | Site</title><header><a href=/>Site</a></header><nav><a href=a>A</a></nav><div id=cookie-bar>Cookies!<button>OK</button></div>
		<div class=with-sidebar><h1>Plan<a href=#p>¶</a></h1><main><h2>Short</h2><p hidden>no<p style="display: none">no<p>The text<script>no()</script></main></div><footer>Legal</footer>`,
		"# Plan\n\n## Short\n\nThe text"},
	"content that is named like furniture": {`<h1>Guide</h1><p>Some opening words of some length<section id=cookies><h2>Cookies</h2><div class=menu>Soup</div></section>`,
		"# Guide\n\nSome opening words of some length\n\n## Cookies\n\nSoup"},
	"a title above sections": {"<title>Doc</title><h1>One</h1><h1>Two</h1>", "# Doc\n\n# One\n\n# Two"},
	"the name of the site":   {"<title>Plan - Site</title><h1>Site</h1><h2>Plan <button>Copy</button></h2>", "---\ntitle: Plan\n---\n# Site\n\n## Plan"},
	"styles":                 {`<b style="font-weight:normal">a <span style="font-weight:700">b </span> <i>c</i></b> 10<sup>6</sup><br><code>d</code>`, "a **b** *c* 10^6  \n`d`"},
	"markdown as text":       {"<p># a *b* [[c]] &lt;d&gt;<p>1. e", "\\# a \\*b\\* \\[[c]] \\<d>\n\n1\\. e"},
	"links": {`<link rel=canonical href="https://example.com/x/"><a href="/a">a</a>, <a href="B c.html">b</a>, <a href="javascript:x()">c</a> <img src="i/d.png" alt=d>`,
		"[a](https://example.com/a), [b](B%20c.html), c ![d](i/d.png)"},
	"lists": {"<ol start=3><li><p>a<pre class=language-sh>x\n\ny</pre><li>b</li><ul><li>c</ul></ol><ol><li>d</ol>",
		"3. a\n\n   ```sh\n   x\n\n   y\n   ```\n4. b\n   - c\n\n1) d"},
	"sliders": {"<ul><li><b>Size:</b>S / M</ul><ul><li><p><strong>Tone</strong>: A / B</ul><p>- **Pace**: X / Y", "- **Size**:S / M\n- **Tone**: A / B\n- **Pace**: X / Y"},
	"tasks":   {"<ul class=inline-task-list><li class=checked>a<li>b</ul>", "- ☑ a\n- ☐ b"},
	"icons":   {`<img src=a.gif width=8 height=8 alt="">Good <img class=emoticon src=b.svg alt=(tick)> <img src=c.png width=16 height=400>`, "Good (tick) ![](c.png)"},
	"quotes":  {"<blockquote><p>a<ul><li>b</ul></blockquote>", "> a\n>\n> - b"},
	"spans": {"<table><caption>T</caption><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d|e<td><table><tr><td>f<td>g</table><tr><td><td>h</table>",
		"T\n\n| a |  | b |\n| --- | --- | --- |\n| c | d\\|e | f · g |\n| c |  | h |"},
	"a layout table":      {"<table><tr><td><h2>a</h2><td>b<tr><td>c</table>", "## a\n\nb\n\nc"},
	"footnotes":           {`<p>a<sup id=r><a href=#n>[7]</a></sup><ol><li id=n>The note <a href=#r class=footnote-back>↩</a></ol>`, "a[^1]\n\n[^1]: The note"},
	"XHTML":               {`<?xml version="1.0" encoding="ISO-8859-1"?><html><head><title/><script src="a"/></head><body>caf` + "\xe9<br/>b</body></html>", "café  \nb"},
	"a declared encoding": {`<meta http-equiv=Content-Type content="text/html; charset=windows-1251">` + "\xe4\xe0", "да"},
	"a byte order mark":   {"\uFEFF<meta charset=windows-1251>é", "é"},
}

func TestPages(t *testing.T) {
	importer := stagetest.StartImporter(t, Importer(), "")
	for name, page := range pages {
		if diff := cmp.Diff(page.want+"\n", importer.Run(t, "raw/a.html", page.html).Documents[0].Markdown); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEmbeddedImages(t *testing.T) {
	const archive = "Content-Type: multipart/related; boundary=B\n\n" +
		"--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\nContent-Location: https://example.com/\n\n<img src=3Da.png alt=3Da>\n" +
		"--B\nContent-Type: image/png\nContent-Transfer-Encoding: base64\nContent-Location: https://example.com/a.png\n\nUE5H\n--B--\n"
	want := stage.Import{
		Documents: []stage.ImportedDocument{{Markdown: "![a](embedded-image-1.png)\n"}},
		Assets:    []stage.Asset{{Name: "embedded-image-1.png", Data: []byte("PNG")}},
	}
	for path, content := range map[string]string{"raw/a.html": `<img src="data:image/png;base64,UE5H" alt=a>`, "raw/a.MHT": archive} {
		if diff := cmp.Diff(want, stagetest.StartImporter(t, Importer(), "").Run(t, path, content)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct{ path, content, code string }{
		{"a.html", "<title>App</title><div id=root></div><script>run()</script>", "no-text"},
		{"a.html", "caf\xe9", "undecodable"},
		{"a.html", strings.Repeat("<div>", 600), "too-large"},
		{"a.html", "<table><tr><th rowspan=9999>" + strings.Repeat("a", 1<<20) + strings.Repeat("<tr>", 99), "too-large"},
		{"a.mhtml", "<p>a", "damaged"},
	} {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/"+test.path, test.content)
		if problem, _ := errors.AsType[okf.Diagnostic](err); problem.Code != test.code {
			t.Errorf("%.30q: got %v, want %s", test.content, err, test.code)
		}
	}
}

func FuzzPage(f *testing.F) {
	for _, page := range pages {
		f.Add(page.html)
	}
	f.Fuzz(func(t *testing.T, page string) {
		_, err := stagetest.StartImporter(t, Importer(), "").Try("raw/a.html", page)
		if problem, _ := errors.AsType[okf.Diagnostic](err); err != nil && problem.Remedy == "" {
			t.Errorf("a failure with no remedy: %v", err)
		}
	})
}
