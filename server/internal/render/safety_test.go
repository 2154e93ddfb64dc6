package render

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestScriptStaysText(t *testing.T) {
	expect(t, map[string]string{
		"a <script>alert(1)</script> b":                                      `a &lt;script&gt;alert(1)&lt;/script&gt; b`,
		"Use <title> for a List<T>, and on.":                                 `Use &lt;title&gt; for a List&lt;T&gt;, and on.`,
		"<div><iframe src=x>\n\nThe rest.":                                   `<div>&lt;iframe src=x&gt;<p>The rest.</p></div>`,
		"<style>p{color:red}</style>\n\na":                                   `a`,
		"a <font color=red>b</font>":                                         `a b`,
		"[a](javascript:alert(1))":                                           `<a>a</a>`,
		"[[x.y|<img src=x onerror=y>]]":                                      `<a data-file="x.y">&lt;img src=x onerror=y&gt;</a>`,
		`a <b class="x" style="y" onclick="z" id="root" data-node="n">b</b>`: `a <b id="md-root">b</b>`,
	})
}

// FuzzNothingRuns reads the result as a browser would.
func FuzzNothingRuns(f *testing.F) {
	for _, seed := range []string{
		"<script>alert(1)</script>", "<svg><a xlink:href='javascript:x'>", `<a href=" jav&#9;ascript:x" href=y name=z>`, "<img src=//h/x srcset=y onerror=z>",
		"![a](data:text/html,x)", "<form><input type=image src=x><input type=checkbox type=text>", "```\"><img src=x>\n", "> [!a] <script>\n", "[a]: <vbscript:x> '\"'\n[a]",
		"<math><mtext><table><mglyph><style><img src=x onerror=y>", "<div role=doc-noteref data-callout=tip>a", "# <a id=a>{#\"}\n", "??? a\n\tb", "<pre lang=go><b>", "[[#]] ![[|]] [](#)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		markup := rendered(t, body).HTML
		document, err := html.Parse(strings.NewReader("<body>" + markup))
		if err != nil {
			t.Fatal(err)
		}
		for node := range document.Descendants() {
			if node.Type == html.ElementNode && !slices.Contains(append(strings.Fields("html head body"), elements()...), node.Data) {
				t.Fatalf("<%s> in %s", node.Data, markup)
			}
			for _, a := range node.Attr {
				if !isHarmless(a) {
					t.Fatalf("%s=%q in %s", a.Key, a.Val, markup)
				}
			}
		}
	})
}

func isHarmless(a html.Attribute) bool {
	starts := func(prefixes string) bool {
		return slices.ContainsFunc(strings.Fields(prefixes), func(prefix string) bool { return strings.HasPrefix(a.Val, prefix) })
	}
	switch a.Key {
	case "href":
		return starts("# http: https: mailto:")
	case "src":
		return starts("data:image/")
	case "id":
		return starts("md-")
	case "type":
		return a.Val == "checkbox"
	case "class":
		return starts("hl- callout footnote table remote-image missing-image")
	}
	return slices.Contains(strings.Fields(`alt title open checked disabled width height colspan rowspan start align rel tabindex aria-label
		data-callout data-language data-node data-anchor data-missing data-external data-file data-image`), a.Key)
}
