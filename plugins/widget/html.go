package widget

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/net/html"
)

// maxNesting bounds markup within markup, as in srcdoc or a script's strings.
const maxNesting = 3

// content is what a block of HTML holds.
type content struct {
	markup  bool   // an element that shows
	script  bool   // an inline script
	outside string // the first thing that it loads from outside, for a message
}

func inspect(code string) content { return inspectNested(code, 0) }

func inspectNested(code string, nesting int) content {
	if nesting > maxNesting {
		return content{outside: fmt.Sprintf("possibly, in markup that is nested more than %d deep", maxNesting)}
	}
	var c content
	var open html.Token // the start tag just before
	templates := 0
	for tokens := html.NewTokenizer(strings.NewReader(code)); tokens.Next() != html.ErrorToken; {
		token, load := tokens.Token(), ""
		switch {
		case token.Type == html.TextToken && open.Data == "style":
			load = styleLoad(token.Data)
		case token.Type == html.TextToken && isScript(open) && strings.TrimSpace(token.Data) != "":
			c.script = true
			load = scriptLoad(token.Data, nesting)
		case token.Type == html.TextToken:
		case token.Data == "template" && token.Type == html.StartTagToken:
			templates++
		case token.Data == "template" && token.Type == html.EndTagToken:
			templates--
		}
		open = html.Token{}
		if token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken {
			open = token
			c.markup = c.markup || templates <= 0 && shows(token.Data)
			load = tagLoad(token, nesting)
		}
		c.outside = cmp.Or(c.outside, load)
	}
	return c
}

func shows(tag string) bool {
	switch tag {
	case "html", "head", "body", "meta", "title", "link", "base", "style", "script", "template":
		return false
	}
	return true
}

// isScript tells code from data, such as <script type="application/json">.
func isScript(tag html.Token) bool {
	kind := strings.ToLower(attribute(tag, "type"))
	return tag.Data == "script" && (kind == "" || kind == "module" || strings.Contains(kind, "javascript"))
}

func attribute(tag html.Token, name string) string {
	for _, attr := range tag.Attr {
		if attr.Key == name {
			return strings.TrimSpace(attr.Val)
		}
	}
	return ""
}

func tagLoad(tag html.Token, nesting int) string {
	if tag.Data == "meta" && strings.EqualFold(attribute(tag, "http-equiv"), "refresh") {
		return `<meta http-equiv="refresh">`
	}
	for _, attr := range tag.Attr {
		var load string
		switch {
		case loadsAddress(tag.Data, attr):
			load = fmt.Sprintf("<%.20s %s=%.80q>", tag.Data, attr.Key, attr.Val)
		case attr.Key == "srcdoc":
			load = inspectNested(attr.Val, nesting+1).outside
		case strings.HasPrefix(attr.Key, "on"):
			load = scriptLoad(attr.Val, nesting)
		case isStyle(attr.Key):
			load = styleLoad(attr.Val)
		}
		if load != "" {
			return load
		}
	}
	return ""
}

// isStyle reports whether an attribute holds CSS, as some of SVG's do.
func isStyle(attribute string) bool {
	switch attribute {
	case "style", "fill", "stroke", "filter", "mask", "clip-path", "cursor":
		return true
	}
	return false
}

func loadsAddress(tag string, attr html.Attribute) bool {
	switch attr.Key {
	case "src", "poster", "action", "formaction", "background", "ping":
		return !isInline(attr.Val)
	case "href", "xlink:href":
		return tag != "a" && tag != "area" && !isInline(attr.Val)
	case "data":
		return tag == "object" && !isInline(attr.Val)
	case "srcset", "imagesrcset":
		return !isInlineSet(attr.Val)
	}
	return false
}

// isInline reports whether an address stays within the widget. A relative one
// does not, since a widget is a single file.
func isInline(address string) bool {
	address = strings.TrimSpace(address)
	scheme, _, ok := strings.Cut(address, ":")
	switch strings.ToLower(scheme) {
	case "data", "blob", "about", "javascript":
		return ok
	}
	return address == "" || address[0] == '#'
}

// isInlineSet reads "address 1x, address 2x", where an address may hold commas.
func isInlineSet(set string) bool {
	wantAddress := true
	for word := range strings.FieldsSeq(set) {
		address := word
		if !wantAddress {
			_, address, _ = strings.Cut(word, ",")
		}
		if !isInline(address) {
			return false
		}
		wantAddress = strings.HasSuffix(word, ",")
	}
	return true
}
