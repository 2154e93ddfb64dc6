package widget

import (
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/pipeline/stagetest"
)

const (
	live   = `<p id="n"></p><script>n.textContent = 1</script>`
	static = `<p>Hello</p>`
	remote = `<p></p><script src="https://example.org/a.js"></script>`
)

func fence(info, code string) string { return "```" + info + "\n" + code + "\n```\n" }

func TestWhichFenceCounts(t *testing.T) {
	s := stagetest.Start(t, Stage(), "")
	for name, tt := range map[string]struct {
		text         string
		direct       bool
		previous     *stage.Node
		widget, note string
	}{
		"marked":                    {text: fence("html", live) + fence("HTML Widget", static), widget: static},
		"only one, with a script":   {text: fence("go", "x") + fence("html", live), widget: live},
		"only one, static":          {text: fence("html", static)},
		"only one, a bare script":   {text: fence("html", "<head><script>go()</script></head>")},
		"only one, a component":     {text: fence("html", "<template><p></p></template><script>export default {}</script>")},
		"only one, with data":       {text: fence("html", `<p></p><script type="application/json">{}</script>`)},
		"only one, a remote sample": {text: fence("html", remote)},
		"two samples":               {text: fence("html", live) + fence("html", live)},
		"direct":                    {text: fence("html", static) + fence("html", live), direct: true, widget: static},
		"direct, blank":             {text: fence("html", " "), direct: true},
		"node with a widget":        {text: fence("html", static), previous: &stage.Node{HasWidget: true}, widget: static},
		"node without one":          {text: fence("html", static), previous: &stage.Node{}},
		"marked, remote":            {text: "\n" + fence("html widget", remote), note: "note widget-not-self-contained:2"},
		"direct, remote":            {text: fence("html", remote) + fence("jsx", "<A/>"), direct: true, note: "note widget-not-self-contained:1"},
		"only one, remote and live": {text: fence("html", remote+live), note: "note widget-not-self-contained:1"},
		"two marked":                {text: fence("html widget", live) + fence("html widget", static), widget: live, note: "note widget-extra:4"},
		"jsx":                       {text: fence("jsx", "<A/>") + fence("jsx", "<B/>"), note: "note widget-jsx:1"},
		"jsx beside a widget":       {text: fence("html", live) + fence("jsx", "<A/>"), widget: live, note: "note widget-jsx:4"},
	} {
		doc := stagetest.Document(tt.text)
		doc.Direct, doc.Previous = tt.direct, tt.previous
		result := s.Try(doc)
		widget, note := strings.TrimSpace(result.Widget), strings.Join(result.Reported(), ", ")
		if widget != tt.widget || note != tt.note {
			t.Errorf("%s: got %q and %q, want %q and %q", name, widget, note, tt.widget, tt.note)
		}
	}
}

func inScript(source string) string { return "<script>" + source + "</script>" }

var loading = []string{
	`<IMG SRC=//example.org/a.png>`, `<img src="a.png"/>`, `<img src="&#104;ttps://example.org">`,
	`<img srcset="data:image/png;base64,AA 1x, b.png 2x">`, `<img srcset="data:,A 1x,b.png 2x">`,
	`<link rel="stylesheet" href="a.css">`, `<base href="https://example.org/">`, `<video poster="a.png">`,
	`<form action="/send">`, `<button formaction="/send">`, `<object data="a.pdf">`, `<svg><use xlink:href="a.svg#b"/></svg>`,
	`<meta http-equiv="Refresh" content="0; url=a.html">`, `<iframe srcdoc="&lt;img src=a.png&gt;"></iframe>`,
	`<style>p { background: URL( 'a.png' ) }</style>`, `<style>@import "a.css";</style>`,
	`<style>p { background: image-set("a.png" 1x) }</style>`, `<p style="background:url(a.png)">`,
	`<button onclick="fetch('/a')">`, `<script type="module">import a from "./a.js"</script>`,
	inScript(`window.fetch (url)`), inScript(`new XMLHttpRequest`), inScript(`import("a")`), inScript(`export * from "a"`),
	inScript(`new window.WebSocket(u)`), inScript(`new EventSource(u)`), inScript(`navigator.sendBeacon(u)`), inScript(`new Worker("a.js")`),
	inScript("`${await fetch(u)}`"), inScript("fetch(`${base}/a`)"), inScript(`s.replace(/'/g, ""); fetch(u)`), inScript(`a = b / 2; fetch(u) / 3`),
	inScript(`img.src = "https://example.org/a.png"`), inScript(`img.setAttribute("src", "a.png")`),
	inScript(`p.innerHTML = "<img src=\"https://example.org/a.png\">"`), inScript(`p.style.background = "url(https://example.org/a.png)"`),
}

var selfContained = []string{
	`<img src="data:image/png;base64,AA">`, `<img srcset="data:image/png;base64,AA 1x, data:image/png;base64,BB 2x">`,
	`<a href="https://example.org">fetch(it) or import url(a)</a>`, `<form action="#">`, `<!-- <img src="a.png"> -->`,
	`<svg xmlns="http://www.w3.org/2000/svg"><use href="#a" fill="url(#g)"/></svg>`, `<p data-src="a.png" online="yes">`,
	`<style>/* @import "a" */ p { background: url("data:image/png;base64,AA"); content: "url(a)" }</style>`,
	inScript("// fetch(u)\nlabel = 'import duty: fetch(u)'"), inScript(`costs = { import: 1 }; costs.import++; queue.fetch(1); prefetch(2)`),
	inScript(`class Worker {}; new Worker()`), inScript(`fetch("data:,1")`), inScript(`img.src = canvas.toDataURL()`),
	inScript(`document.createElementNS("http://www.w3.org/2000/svg", "g")`), inScript("p.innerHTML = `<img src=\"${icon}\">`"),
	inScript(`p.innerHTML = '<a href="https://example.org">more</a>'`),
}

func TestLoadsFromOutside(t *testing.T) {
	for _, code := range loading {
		if inspect(code).outside == "" {
			t.Errorf("%s passes as self-contained", code)
		}
	}
	for _, code := range selfContained {
		if load := inspect(code).outside; load != "" {
			t.Errorf("%s is said to load %s", code, load)
		}
	}
}

func FuzzInspect(f *testing.F) {
	for _, code := range append(loading, selfContained...) {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if load := inspect(code).outside; strings.Contains(load, "\n") || len(load) > 1000 {
			t.Errorf("%q does not fit a message", load)
		}
		if inspect(`<img src="a.png">`+code).outside == "" {
			t.Error("what follows a load hides it")
		}
	})
}
