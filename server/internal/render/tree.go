package render

import (
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// treeOf nests sanitised HTML just as its tags say. html.Parse would refuse a deep
// page, and copies every unclosed <b> into each later paragraph.
func treeOf(markup io.Reader) *html.Node {
	open := []*html.Node{element("div")}
	for tokens := html.NewTokenizer(markup); tokens.Next() != html.ErrorToken; {
		token, parent := tokens.Token(), open[len(open)-1]
		switch token.Type {
		case html.TextToken:
			parent.AppendChild(textNode(token.Data))
		case html.StartTagToken, html.SelfClosingTagToken:
			node := element(token.Data)
			for _, a := range token.Attr {
				set(node, a.Key, a.Val)
			}
			parent.AppendChild(node)
			isVoid := slices.Contains([]string{"br", "hr", "img", "input", "wbr"}, token.Data)
			if !isVoid && token.Type == html.StartTagToken && len(open) < 2*MaxDepth {
				open = append(open, node)
			}
		case html.EndTagToken:
			for i := len(open) - 1; i > 0; i-- {
				if open[i].Data == token.Data {
					open = open[:i]
					break
				}
			}
		}
	}
	return open[0]
}

// element takes attributes as pairs of name and value.
func element(name string, attributes ...string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: name}
	set(node, attributes...)
	return node
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func get(node *html.Node, name string) (string, bool) {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// take removes an attribute, and returns its value.
func take(node *html.Node, name string) string {
	value, _ := get(node, name)
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
	return value
}

// set takes pairs of name and value.
func set(node *html.Node, attributes ...string) {
	for pair := range slices.Chunk(attributes, 2) {
		take(node, pair[0])
		node.Attr = append(node.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
}

// become turns a node into another element, which holds only the text.
func become(node *html.Node, name, text string, attributes ...string) {
	node.Data, node.Attr, node.FirstChild, node.LastChild = name, nil, nil, nil
	set(node, attributes...)
	node.AppendChild(textNode(text))
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for below := range node.Descendants() {
		if below.Type == html.TextNode {
			text.WriteString(below.Data)
		}
	}
	return text.String()
}

func isInside(node *html.Node, names ...string) bool {
	for above := range node.Ancestors() {
		if slices.Contains(names, above.Data) {
			return true
		}
	}
	return false
}
