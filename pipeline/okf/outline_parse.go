package okf

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	table "github.com/yuin/goldmark/v2/extension/ast"
)

// ParseOutline parses a body that starts on the given line of its file.
func ParseOutline(body string, firstLine int) Outline {
	o := outliner{source: []byte(body), line: firstLine}
	walk(markdown().Parse(o.source), o.visit)
	return o.Outline
}

type outliner struct {
	Outline
	source       []byte
	offset, line int // the last position that lineAt was asked for
}

// lineAt counts from the last position, as positions come nearly in order.
func (o *outliner) lineAt(offset int) int {
	offset = min(max(offset, 0), len(o.source))
	if offset >= o.offset {
		o.line += bytes.Count(o.source[o.offset:offset], []byte("\n"))
	} else {
		o.line -= bytes.Count(o.source[offset:o.offset], []byte("\n"))
	}
	o.offset = offset
	return o.line
}

func (o *outliner) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
	case *ast.Heading:
		o.Headings = append(o.Headings, Heading{node.Level, plainText(node, o.source), o.lineAt(node.Pos())})
	case *ast.ListItem:
		o.bullet(node)
	case *table.Table:
		o.table(node)
	case *ast.CodeBlock:
		if node.CodeBlockKind == ast.CodeBlockKindFenced {
			o.Fences = append(o.Fences, Fence{node.Info.Value(o.source), node.Value.Str(o.source), o.lineAt(node.Pos())})
		}
	default:
		for _, link := range linksOf(node, o.source) {
			link.Line = o.lineAt(node.Pos())
			o.Links = append(o.Links, link)
		}
	}
}

func (o *outliner) bullet(item *ast.ListItem) {
	paragraph, ok := item.FirstChild().(*ast.Paragraph)
	if !ok || len(paragraph.Source()) == 0 {
		return
	}
	segments := paragraph.Source()
	first := o.source[segments[0].Start:segments[0].Stop]
	if !bytes.HasPrefix(first, []byte("**")) && !bytes.HasPrefix(first, []byte("__")) {
		return
	}
	lines := make([]string, len(segments))
	for i, segment := range segments {
		lines[i] = strings.TrimSpace(segment.Str(o.source))
	}
	// The marks are matched here and not by the parser, to which "**规模：**小"
	// and "**Size: **Small" are not bold, although their authors meant them to be.
	raw := strings.Join(lines, " ")
	mark := raw[:len(raw)-len(strings.TrimLeft(raw, raw[:1]))]
	if label, rest, closed := strings.Cut(raw[len(mark):], mark); closed && strings.TrimSpace(label) != "" {
		o.Bullets = append(o.Bullets, Bullet{PlainText(label), strings.TrimSpace(rest), o.lineAt(segments[0].Start)})
	}
}

func (o *outliner) table(node *table.Table) {
	parsed := Table{Header: o.cells(node.FirstChild()), Line: o.lineAt(node.Pos())}
	if body, ok := node.LastChild().(*table.TableBody); ok {
		for row := range body.Children() {
			parsed.Rows = append(parsed.Rows, o.cells(row))
		}
	}
	o.Tables = append(o.Tables, parsed)
}

func (o *outliner) cells(row ast.Node) []string {
	cells := make([]string, 0, row.ChildCount())
	for child := range row.Children() {
		text := ""
		if cell, ok := child.(*table.TableCell); ok && len(cell.Source()) > 0 {
			text = cell.Source()[0].Str(o.source)
		}
		cells = append(cells, text)
	}
	return cells
}
