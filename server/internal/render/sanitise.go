package render

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
)

var elements = sync.OnceValue(func() []string {
	return strings.Fields(`a abbr b blockquote br caption cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img
		input ins kbd li mark ol p pre q s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul var wbr`)
})

// The sanitiser passes any href, src and id, since the finisher replaces each.
var sanitiser = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(elements()...).AllowNoAttrs().OnElements(elements()...)
	p.AllowElementsContent("object", "frameset", "nostyle") // or one left open would hide the rest of the page
	p.AllowAttrs("id").Globally()
	p.AllowAttrs("href", "name").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("title").OnElements("a", "abbr", "img")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("type", "checked").OnElements("input")
	allow := func(attributes, pattern, on string) {
		p.AllowAttrs(strings.Fields(attributes)...).Matching(regexp.MustCompile("^(" + pattern + ")$")).OnElements(strings.Fields(on)...)
	}
	allow("width height", `\d{1,4}%?`, "img")
	allow("colspan rowspan", `\d{1,2}`, "td th")
	allow("start", `\d{1,9}`, "ol")
	allow("align", "left|center|right", "td th p div h1 h2 h3 h4 h5 h6")
	allow("lang", `[\w+#.-]{1,30}`, "pre")
	allow("role", "doc-noteref|doc-backlink|doc-endnotes", "a div")
	allow("data-callout", "note|tip|important|warning|caution", "div details")
	return p
})

// inlineHTML shows a tag that is not allowed, since in a sentence it is most often
// a placeholder, a type's parameter, or the subject.
func inlineHTML(markup string) string {
	tokens := html.NewTokenizer(strings.NewReader(markup))
	kind := tokens.Next()
	name, _ := tokens.TagName()
	onlyStyles := slices.Contains([]string{"font", "center", "big", "tt", "nobr", "picture"}, string(name))
	if kind == html.CommentToken || onlyStyles || slices.Contains(elements(), string(name)) {
		return markup
	}
	return html.EscapeString(markup)
}

// rawTextTag matches the tags after which no other is seen until they are closed.
var rawTextTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(/?(?:script|style|title|textarea|xmp|iframe|noembed|noframes|noscript|plaintext)\b)`)
})

// blockHTML shows those tags as text, as GitHub does, and a script as code.
func blockHTML(markup string) string {
	switch start := strings.ToLower(strings.TrimSpace(markup)); {
	case strings.HasPrefix(start, "<script"):
		return codeBlock("html", markup)
	case strings.HasPrefix(start, "<style") && strings.HasSuffix(start, "</style>"):
		return ""
	}
	return rawTextTag().ReplaceAllString(markup, "&lt;$1")
}
