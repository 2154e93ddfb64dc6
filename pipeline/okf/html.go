package okf

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
)

// The renderer's defaults leave out raw HTML and blank out script URLs.
var htmlRenderer = sync.OnceValue(func() html.Renderer {
	return html.New(
		html.WithExtensions(extension.TableHTMLRenderer, extension.FootnoteHTMLRenderer),
		html.WithNodeRenderer(kindWikilink, html.NodeRendererFunc(renderWikilink)),
	)
})

func renderWikilink(_ io.Writer, _ []byte, node ast.Node, entering bool, rc renderer.Context) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	_, err := html.ContextTextWriter(rc).WriteString(node.(*wikilink).label)
	return ast.WalkContinue, err
}

// HTML renders a body. Nothing in the result can run.
func HTML(body string) (string, error) {
	// One long link definition, used many times, makes megabytes of kilobytes.
	out := cappedBuilder{limit: 1<<20 + 16*len(body)}
	source := []byte(body)
	err := htmlRenderer().Render(&out, source, markdown().Parse(source))
	return out.text.String(), err
}

type cappedBuilder struct {
	text  strings.Builder
	limit int
}

func (b *cappedBuilder) Write(part []byte) (int, error) {
	if b.text.Len()+len(part) > b.limit {
		return 0, fmt.Errorf("the page renders to more than %d bytes", b.limit)
	}
	return b.text.Write(part)
}
