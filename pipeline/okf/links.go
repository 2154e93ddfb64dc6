package okf

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"golang.org/x/net/html"
)

// linksOf returns the links that one node of the syntax tree makes.
func linksOf(node ast.Node, source []byte) []Link {
	switch node := node.(type) {
	case *ast.Link:
		return localLink(node.Destination.Value(source), false)
	case *ast.Image:
		return localLink(node.Destination.Value(source), true)
	case *ast.RawHTML:
		return htmlLinks(node.Value.Bytes(source))
	case *ast.HTMLBlock:
		return htmlLinks(node.Value.Bytes(source))
	case *wikilink:
		if node.target != "" {
			return []Link{{Target: node.target, Wiki: true, Embed: node.embed}}
		}
	}
	return nil
}

// localLink returns no link for a destination on another site or the same page.
func localLink(destination string, embed bool) []Link {
	target := destination
	if end := strings.IndexAny(target, "#?"); end >= 0 {
		target = target[:end]
	}
	firstSegment, _, _ := strings.Cut(target, "/")
	if target == "" || strings.HasPrefix(target, "//") || strings.Contains(firstSegment, ":") {
		return nil
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	return []Link{{Target: strings.Clone(target), Embed: embed}}
}

// htmlLinks finds images, which people write as HTML to give them a size.
func htmlLinks(markup []byte) []Link {
	if !bytes.Contains(markup, []byte("<img")) {
		return nil
	}
	var links []Link
	for tokens := html.NewTokenizer(bytes.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		for _, attribute := range token.Attr {
			if token.Data == "img" && attribute.Key == "src" {
				links = append(links, localLink(attribute.Val, true)...)
			}
		}
	}
	return links
}

// Links returns the links in frontmatter values at any depth: each [[wikilink]],
// and each page that is named by one of the Open Knowledge Format's path keys.
// Those are found as wikilinks are, from the node or from the top.
func (f Fields) Links() (links []Link) {
	Map(f...).eachText("", func(key, text string) {
		if isPagePath(key, text) {
			links = append(links, Link{Target: text, Wiki: true})
		} else if strings.Contains(text, "[[") {
			for _, link := range ParseOutline(text, 0).Links {
				if link.Wiki {
					links = append(links, Link{Target: link.Target, Wiki: true, Embed: link.Embed})
				}
			}
		}
	})
	return links
}

func isPagePath(key, text string) bool {
	return (key == "resource" || key == "computation") && IsMarkdown(text) && !strings.ContainsAny(text, ":[\n")
}

func (v Value) eachText(key string, visit func(key, text string)) {
	if v.IsScalar() {
		visit(key, v.Text)
	}
	for _, item := range v.Items {
		item.eachText(key, visit)
	}
	for _, field := range v.Fields {
		field.Value.eachText(field.Key, visit)
	}
}
