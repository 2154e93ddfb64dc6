package render

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	goldmark "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return okf.NewParser(
		parser.WithExtensions(extension.NewStrikethroughParser(), extension.NewTaskListItemParser(), extension.NewLinkifyParser()),
		// Just ahead of block quotes, which are at 800.
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](calloutParser{}, 799)),
	)
})

var markdownRenderer = sync.OnceValue(func() goldmark.Renderer {
	return goldmark.New(
		goldmark.WithUnsafe(), // the sanitiser comes next
		goldmark.WithExtensions(
			extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewFootnoteHTMLRenderer(), extension.NewStrikethroughHTMLRenderer(), extension.NewTaskListItemHTMLRenderer(),
			ownRenderers{},
		),
	)
})

type ownRenderers struct{}

func (ownRenderers) RendererOptions(*goldmark.Config) []goldmark.Option {
	return []goldmark.Option{goldmark.WithNodeRenderers(map[ast.NodeKind]goldmark.NodeRenderer{
		kindCallout: goldmark.NodeRendererFunc(renderCallout),
		ast.KindRawHTML: leaf(func(node ast.Node, source []byte) string {
			return inlineHTML(node.(*ast.RawHTML).Value.Value(source))
		}),
		ast.KindHTMLBlock: leaf(func(node ast.Node, source []byte) string {
			return blockHTML(node.(*ast.HTMLBlock).Value.Str(source))
		}),
		ast.KindCodeBlock: leaf(func(node ast.Node, source []byte) string {
			block := node.(*ast.CodeBlock)
			language, _ := block.Language(source)
			return codeBlock(language, block.Value.Str(source))
		}),
	})}
}

// leaf renders a node that has no children.
func leaf(markup func(ast.Node, []byte) string) goldmark.NodeRenderer {
	return goldmark.NodeRendererFunc(func(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (_ ast.WalkStatus, err error) {
		if entering {
			_, err = io.WriteString(w, markup(node, source))
		}
		return ast.WalkContinue, err
	})
}

func codeBlock(language, code string) string {
	return fmt.Sprintf("<pre lang=\"%s\"><code>%s</code></pre>\n", html.EscapeString(language), html.EscapeString(code))
}

// writeMarkdown writes a body as HTML that is not yet safe, and reports whether a
// limit left something out.
func writeMarkdown(w io.Writer, body, widget string) (pruned bool, err error) {
	p := pruner{source: []byte(body), widget: strings.TrimSpace(okf.Normalize(widget)), linkBytes: 1<<20 + 2*len(body)}
	document := markdownParser().Parse(p.source)
	p.visitChildren(document, 0)
	return p.pruned, markdownRenderer().Render(w, p.source, document)
}

// A pruner makes a syntax tree ready for goldmark's renderer, which has no limits.
type pruner struct {
	source []byte
	widget string // empty once its fence has been found
	// linkBytes is what links may still take. One long definition, used many times,
	// would make gigabytes of kilobytes.
	linkBytes int
	pruned    bool
}

func (p *pruner) visitChildren(parent ast.Node, depth int) {
	if depth == MaxDepth && parent.HasChildren() {
		parent.RemoveChildren()
		p.pruned = true
	}
	var next ast.Node
	for node := parent.FirstChild(); node != nil; node = next {
		next = node.NextSibling()
		switch link := okf.AsLink(node); {
		case link != nil:
			parent.ReplaceChild(node, link)
		case p.isWidget(node):
			p.widget = ""
			removeWithHeading(node)
		case p.overspends(node):
			parent.RemoveChild(node)
			p.pruned = true
		default:
			p.visitChildren(node, depth+1)
		}
	}
}

func (p *pruner) overspends(node ast.Node) bool {
	if _, isLink := node.(*ast.Link); !isLink && node.Kind() != ast.KindImage {
		return false
	} else if p.linkBytes < 0 {
		return true
	}
	switch node := node.(type) {
	case *ast.Link:
		p.linkBytes -= len(node.Destination.Bytes(p.source)) + len(node.Title.Bytes(p.source))
	case *ast.Image:
		p.linkBytes -= len(node.Destination.Bytes(p.source)) + len(node.Title.Bytes(p.source))
	}
	return false
}

// isWidget goes by a fence's mark too, as the widget's file may have been edited.
func (p *pruner) isWidget(node ast.Node) bool {
	block, ok := node.(*ast.CodeBlock)
	return ok && p.widget != "" && (strings.TrimSpace(block.Value.Str(p.source)) == p.widget ||
		strings.HasPrefix(strings.ToLower(okf.OneLine(block.Info.Value(p.source)))+" ", "html widget "))
}

// removeWithHeading takes the heading too, if the node is all that is under it.
func removeWithHeading(node ast.Node) {
	above, isUnder := node.PreviousSibling().(*ast.Heading)
	below, isOver := node.NextSibling().(*ast.Heading)
	if isUnder && (node.NextSibling() == nil || isOver && below.Level <= above.Level) {
		node.Parent().RemoveChild(above)
	}
	node.Parent().RemoveChild(node)
}
