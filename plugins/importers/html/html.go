// Package html is the importer of saved web pages and of exports from tools such
// as Confluence and Notion. It fetches nothing and runs no script.
package html

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/pipeline/charset"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/importing"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const maxTags = 2_500_000

// Options are the importer's settings in okfwiki.yaml.
type Options struct {
	Encoding string `json:"encoding,omitempty" jsonschema:"That of pages which declare none. The default is the wiki's encoding"`
}

// Importer returns the html importer.
func Importer() stage.Importer[Options] {
	extensions := []string{".html", ".htm", ".xhtml", ".mhtml", ".mht"}
	return stage.Importer[Options]{Name: "html", Extensions: extensions, New: func(options Options) (stage.ImportFunc, error) {
		encoding, err := charset.Named(options.Encoding)
		return func(_ context.Context, source *stage.Source) (stage.Import, error) { return convert(source, encoding) }, err
	}}
}

func convert(source *stage.Source, encoding charset.Encoding) (stage.Import, error) {
	content, err := source.ReadAll()
	if err != nil {
		return stage.Import{}, err
	}
	saved := savedPage{bytes: string(content)}
	if strings.HasPrefix(strings.ToLower(path.Ext(source.Path)), ".mht") {
		if saved, err = unpack(saved.bytes); err != nil {
			return stage.Import{}, err
		}
	}
	text, err := saved.encoding(encoding).DecodeFile(saved.bytes)
	if err != nil {
		return stage.Import{}, err
	}
	root, err := parse(text)
	if err != nil {
		return stage.Import{}, err
	}
	return render(root, &document{base: baseOf(root, saved.location), images: saved.images, assetNames: map[string]string{}})
}

func parse(text string) (*html.Node, error) {
	if strings.Count(text, "<") > maxTags {
		return nil, importing.TooLarge(fmt.Sprintf("it has over %d tags", maxTags))
	}
	if head := text[:min(len(text), headBytes)]; strings.HasPrefix(head, "<?xml") || strings.Contains(head, "/1999/xhtml") {
		text = closeEmptyElements(text)
	}
	root, err := html.Parse(strings.NewReader(text))
	if err != nil { // the parser has no other complaint
		return nil, okf.Diagnostic{Code: "too-large", Message: "its elements are nested over 512 deep", Remedy: "open it in a browser and save it as text or PDF"}
	}
	return root, nil
}

// closeEmptyElements spells out XHTML's <script/>, which in HTML would swallow the page.
func closeEmptyElements(text string) string {
	var b strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(text)); ; {
		kind := tokens.Next()
		if b.Write(tokens.Raw()); kind == html.ErrorToken {
			return b.String()
		} else if kind == html.SelfClosingTagToken {
			tokens.NextIsNotRawText()
			if name, _ := tokens.TagName(); string(name) != "br" { // </br> would be a second break
				b.WriteString("</" + string(name) + ">")
			}
		}
	}
}

func render(root *html.Node, d *document) (stage.Import, error) {
	noText := okf.Diagnostic{Code: "no-text", Message: "the page has no text, unless a script or a frame loads it", Remedy: "open it in a browser and save it as a complete page"}
	body, title := find(root, is(atom.Body)), ""
	if body == nil {
		return stage.Import{}, noText
	}
	if n := find(root, func(n *html.Node) bool { return n.DataAtom == atom.Title && n.Namespace == "" }); n != nil {
		title = textOf(n)
	}
	content := mainContent(body)
	d.gatherNotes(body, content)
	f := flow{document: d}
	f.children(content, markdown.Run{})
	f.writeNotes()
	switch text := f.String(); {
	case d.err != nil:
		return stage.Import{}, d.err
	case text == "":
		return stage.Import{}, noText
	default:
		return importing.Document(opening(content, title)+text+"\n", d.assets...)
	}
}

// opening returns what must come before the content for the page to get its name.
// A page's title often adds the name of the site, which may be the first heading too.
func opening(content *html.Node, title string) string {
	const consulted = 3
	var headings []string
	topLevel, opensAtTop := 0, false
	for n := range content.Descendants() {
		if isHeading(n) && len(headings) < consulted && textOf(n) != "" {
			opensAtTop = opensAtTop || len(headings) == 0 && n.DataAtom == atom.H1
			headings = append(headings, textOf(n))
		}
		if n.DataAtom == atom.H1 {
			topLevel++
		}
	}
	var w markdown.Writer
	isInTitle := len(headings) > 0 && strings.Contains(strings.ToLower(title), strings.ToLower(headings[0]))
	switch own := slices.IndexFunc(headings, func(heading string) bool { return strings.HasPrefix(title, heading+" ") }); {
	case isInTitle && own > 0:
		w.Title = headings[own]
	case title != "" && !isInTitle && (!opensAtTop || topLevel > 1):
		w.Heading(1, markdown.Text(title))
		return w.String() + "\n"
	}
	return w.String()
}
