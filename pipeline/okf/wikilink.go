package okf

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// maxWikilinkBytes keeps a line of opening brackets from taking quadratic time.
const maxWikilinkBytes = 1024

var kindWikilink = ast.NewNodeKind("Wikilink")

// A wikilink is [[target#anchor|label]], or an embed with ! in front.
type wikilink struct {
	ast.BaseInline
	target, anchor, label string
	embed                 bool
	targetStart           int // where target stands in the source
}

func (*wikilink) Kind() ast.NodeKind { return kindWikilink }

func (w *wikilink) Dump([]byte) *ast.NodeDump {
	return ast.NewNodeDump(w, map[string]any{"Target": w.target})
}

type wikilinkParser struct{}

func (wikilinkParser) Trigger() []byte { return []byte("![") }

func (wikilinkParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	link, length := scanWikilink(line)
	if link == nil {
		return nil
	}
	link.Init(link)
	link.SetPos(segment.Start)
	link.targetStart += segment.Start
	block.Advance(length)
	return link
}

// scanWikilink reads the wikilink that line starts with, and gives its length.
func scanWikilink(line []byte) (*wikilink, int) {
	rest, embed := bytes.CutPrefix(line, []byte("!"))
	rest, opened := bytes.CutPrefix(rest, []byte("[["))
	if !opened {
		return nil, 0
	}
	end := bytes.IndexAny(rest[:min(len(rest), maxWikilinkBytes)], "[]\n")
	// [[1]](url) is an ordinary link whose text is in brackets.
	if end <= 0 || !bytes.HasPrefix(rest[end:], []byte("]]")) || bytes.HasPrefix(rest[end:], []byte("]](")) {
		return nil, 0
	}
	start := len(line) - len(rest)
	destination, label, _ := strings.Cut(string(rest[:end]), "|")
	destination = strings.TrimSuffix(destination, `\`) // in a table the bar is escaped
	target, anchor, _ := strings.Cut(destination, "#")
	return &wikilink{
		target: strings.TrimSpace(target), anchor: anchor, label: cmp.Or(label, destination), embed: embed,
		targetStart: start + indentOf(target),
	}, start + end + len("]]")
}
