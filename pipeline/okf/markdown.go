package okf

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

var markdown = sync.OnceValue(func() parser.Parser { return NewParser() })

// NewParser returns a parser of CommonMark with tables, footnotes and wikilinks,
// and of whatever the options add.
func NewParser(options ...parser.Option) parser.Parser {
	// Lower priorities run first: links and tables are at 200.
	return parser.New(append([]parser.Option{
		parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](wikilinkParser{}, 199)),
		parser.WithParagraphTransformers(
			util.Prioritized[parser.ParagraphTransformer](tableGuard{}, 199),
			util.Prioritized[parser.ParagraphTransformer](lengthGuard{}, 201),
		),
	}, options...)...)
}

// A tableGuard keeps a wide header over many short rows from being read as a
// table. The parser pads every row, so 24 KB of that would take gigabytes.
type tableGuard struct{}

func (tableGuard) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Source()
	if len(lines) < 3 {
		return
	}
	widest, size := 0, 0
	for _, line := range lines {
		widest = max(widest, bytes.Count(reader.Source()[line.Start:line.Stop], []byte("|")))
		size += line.Len()
	}
	// A full row spends at least a byte on each cell.
	if widest*len(lines) > 4*size {
		replaceWithPlain(paragraph)
	}
}

// maxParagraphLines is where a paragraph is broken in two. For each bracket the
// parser looks through its paragraph's lines, so 1 MB of them would take seconds.
const maxParagraphLines = 1000

type lengthGuard struct{}

func (lengthGuard) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	if len(paragraph.Source()) > maxParagraphLines {
		replaceWithPlain(paragraph)
	}
}

// replaceWithPlain works because later transformers pass over a paragraph that has
// left the tree.
func replaceWithPlain(paragraph *ast.Paragraph) {
	for lines := range slices.Chunk(paragraph.Source(), maxParagraphLines) {
		plain := ast.NewParagraph()
		plain.SetSource(lines)
		plain.SetPos(lines[0].Start)
		paragraph.Parent().InsertBefore(paragraph, plain)
	}
	paragraph.Parent().RemoveChild(paragraph)
}

// PlainText returns one line of inline markdown without its markup.
func PlainText(inline string) string {
	if !strings.ContainsAny(inline, "*_`[<&\\") {
		return OneLine(inline)
	}
	// As a heading's text, "1. Ship" or "> 5%" cannot open a block.
	source := []byte("# " + OneLine(inline) + " #")
	return plainText(markdown().Parse(source), source)
}

func plainText(parent ast.Node, source []byte) string {
	var b strings.Builder
	walk(parent, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Text:
			b.WriteString(node.Value.Value(source))
			if node.SoftLineBreak() || node.HardLineBreak() {
				b.WriteByte(' ')
			}
		case *ast.CodeSpan:
			b.WriteString(node.Value.Value(source))
		case *ast.AutoLink:
			b.WriteString(node.Label.Value(source))
		case *wikilink:
			b.WriteString(node.label)
		}
	})
	return OneLine(b.String())
}

// walk visits the nodes below root in document order, without recursion, since
// nesting is up to the document.
func walk(root ast.Node, visit func(ast.Node)) {
	for node := root.FirstChild(); node != nil; {
		visit(node)
		if child := node.FirstChild(); child != nil {
			node = child
			continue
		}
		for node.NextSibling() == nil {
			if node = node.Parent(); node == root {
				return
			}
		}
		node = node.NextSibling()
	}
}
