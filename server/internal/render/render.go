// Package render turns a node's markdown into HTML that is safe to show.
//
// It takes three passes, each linear in its input. Goldmark writes HTML, raw tags
// included. The sanitiser keeps a short list of elements and attributes. Then links
// and images are resolved, headings named and code coloured, in the same way
// whether they were written as markdown or as HTML. Every class, id and link
// target of the result is made in that last pass, so a page cannot forge one.
package render

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Past these limits, a page is shown in part.
const (
	MaxBodyBytes = 2 << 20
	MaxDepth     = 64
	maxHTMLBytes = 8 << 20
)

// A Page is a node's body, and its place in the wiki.
type Page struct {
	Body string
	// Title is not repeated as a first heading, nor Widget as a block of code.
	Title, Widget string
	// Resolve says where a link leads, and Image finds the file that one names.
	// Each is called once for a link, however often the page has it.
	Resolve func(okf.Link) Target
	Image   func(okf.Link) Image
}

// A Target is the id of a node, or the name of a page that is not written yet, or
// neither.
type Target struct{ Node, Missing string }

// An Image has a data URI if it is to be part of the page, and else a path for the
// app to ask for. One that was not found has neither.
type Image struct{ Path, URI string }

// A Heading is an entry of a page's outline.
type Heading struct {
	Level int    `json:"level"`
	Text  string `json:"text"`
	ID    string `json:"id"`
}

// A Result is a rendered page.
type Result struct {
	HTML    string
	Outline []Heading
	// Partial is true if a limit left something out.
	Partial bool
}

// HTML renders a page. Nothing in the result can run or make a request.
func HTML(page Page) (Result, error) {
	body := okf.Truncate(page.Body, MaxBodyBytes)
	var unsafe bytes.Buffer
	pruned, err := writeMarkdown(&unsafe, okf.Normalize(body), page.Widget)
	if err != nil {
		return Result{}, err
	}
	root := treeOf(sanitiser().SanitizeReader(io.LimitReader(&unsafe, maxHTMLBytes)))
	f := newFinisher(page)
	f.dropTitle(root)
	f.finishChildren(root)

	markup, whole := serialize(root)
	return Result{markup, f.outline, pruned || !whole || unsafe.Len() > 0 || len(body) < len(page.Body)}, nil
}

func serialize(root *html.Node) (markup string, whole bool) {
	var out cappedBuilder
	// Only the cap can stop the writing of a tree that treeOf built.
	whole = true
	for node := root.FirstChild; node != nil && whole; node = node.NextSibling {
		whole = html.Render(&out, node) == nil
	}
	return out.text.String(), whole
}

type cappedBuilder struct{ text strings.Builder }

var errTooLarge = errors.New("the page is too large")

func (b *cappedBuilder) Write(part []byte) (int, error) {
	if b.text.Len()+len(part) > maxHTMLBytes {
		return 0, errTooLarge
	}
	return b.text.Write(part)
}

func (b *cappedBuilder) WriteString(part string) (int, error) { return b.Write([]byte(part)) }

// WriteByte spares html.Render a buffer of its own for each block.
func (b *cappedBuilder) WriteByte(c byte) error { return b.text.WriteByte(c) }
