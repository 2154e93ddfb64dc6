package render

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

var kindCallout = ast.NewNodeKind("Callout")

// A callout is a quote that opens with "[!note]", as on GitHub and in Obsidian, or
// the indented text under MkDocs's "!!! note".
type callout struct {
	ast.BaseBlock
	name, title    string
	quoted         bool
	foldable, open bool
}

func (*callout) Kind() ast.NodeKind { return kindCallout }

func (c *callout) Dump([]byte) *ast.NodeDump {
	return ast.NewNodeDump(c, map[string]any{"Name": c.name})
}

// Each matches the start of a line, up to the title.
var (
	quotedOpening   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ {0,3}> ?\[!([A-Za-z][\w-]*)\]([+-]?)(?:\s|$)`) })
	indentedOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^ {0,3}(!!!|\?\?\?\+?) ([A-Za-z][\w-]*)`) })
)

type calloutParser struct{}

func (calloutParser) Trigger() []byte                             { return []byte(">!?") }
func (calloutParser) CanInterruptParagraph() bool                 { return true }
func (calloutParser) CanAcceptIndentedLine() bool                 { return false }
func (calloutParser) Close(ast.Node, text.Reader, parser.Context) {}

func (calloutParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	var c *callout
	if m := quotedOpening().FindSubmatch(line); m != nil {
		c = &callout{name: string(m[1]), title: string(line[len(m[0]):]), quoted: true, foldable: len(m[2]) > 0, open: string(m[2]) == "+"}
	} else if m := indentedOpening().FindSubmatch(line); m != nil {
		c = &callout{name: string(m[2]), title: strings.Trim(string(line[len(m[0]):]), "\" \n"), foldable: m[1][0] == '?', open: string(m[1]) == "???+"}
	} else {
		return nil, parser.NoChildren
	}
	c.Init(c)
	reader.AdvanceToEOL()
	return c, parser.HasChildren
}

func (calloutParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	if node.(*callout).quoted {
		return parser.NewBlockquoteParser().Continue(node, reader, context)
	}
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
	} else if position, padding := util.IndentPosition(line, reader.LineOffset(), 4); position >= 0 {
		reader.AdvanceAndSetPadding(position, padding)
	} else {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

func renderCallout(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (_ ast.WalkStatus, err error) {
	c := node.(*callout)
	box, head, open := "div", "p", ""
	if c.foldable {
		box, head = "details", "summary"
	}
	if c.open {
		open = " open"
	}
	if !entering {
		_, err = fmt.Fprintf(w, "</%s>\n", box)
		return ast.WalkContinue, err
	}
	name := strings.ToLower(c.name)
	title := cmp.Or(okf.PlainText(c.title), strings.ToUpper(name[:1])+name[1:])
	_, err = fmt.Fprintf(w, "<%s data-callout=%q%s><%s>%s</%[4]s>\n", box, toneOf(name), open, head, html.EscapeString(title))
	return ast.WalkContinue, err
}

// toneOf maps the many names in use to GitHub's five.
func toneOf(name string) string {
	switch name {
	case "tip", "hint", "success", "check", "done":
		return "tip"
	case "important", "question", "help", "faq", "example":
		return "important"
	case "warning", "attention":
		return "warning"
	case "caution", "danger", "error", "failure", "fail", "missing", "bug":
		return "caution"
	}
	return "note"
}
