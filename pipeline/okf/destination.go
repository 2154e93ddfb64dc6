package okf

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// WikilinkScheme starts the destination that [AsLink] gives a wikilink.
const WikilinkScheme = "wikilink"

// AsLink returns the ordinary link or image that a wikilink stands for, so that a
// renderer need not know of wikilinks. For any other node it returns nil.
func AsLink(node ast.Node) ast.Node {
	w, ok := node.(*wikilink)
	if !ok {
		return nil
	}
	literal := func(s string) text.SingleLineValue { return text.NewSingleLineValueFromString(s, text.IdentityDecoder) }
	destination := literal(WikilinkScheme + ":" + url.PathEscape(w.target) + "#" + url.PathEscape(w.anchor))
	var link ast.Node = ast.NewLink(destination)
	if w.embed {
		link = ast.NewImage(destination)
	}
	link.AppendChild(ast.NewText(literal(strings.TrimPrefix(w.label, "#"))))
	return link
}

// ParseDestination splits a link's destination. The link has no target if it is
// to another site, or to an anchor on the same page.
func ParseDestination(destination string) (link Link, anchor string) {
	place, anchor, _ := strings.Cut(destination, "#")
	if decoded, err := url.PathUnescape(anchor); err == nil {
		anchor = decoded
	}
	if escaped, isWikilink := strings.CutPrefix(place, WikilinkScheme+":"); isWikilink {
		target, _ := url.PathUnescape(escaped) // AsLink escaped it
		return Link{Target: target, Wiki: true}, anchor
	}
	if links := localLink(place, false); len(links) > 0 {
		link = links[0]
	}
	return link, anchor
}
