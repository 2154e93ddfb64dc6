package ooxml

import (
	"errors"
	"html"
	"io"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxNesting    = 256
	maxAttributes = 256 // of one element
	// A longer value is no name, address or description, but a drawing's binary data.
	maxValueBytes = 8 << 10
	// maxNodes is of the elements and attributes held at once, from all parts.
	maxNodes = 4_000_000
)

// XML returns the top element of a part, or nil if there is no such part.
func (p *Package) XML(part string) *Node { return p.Each(part, "", nil) }

// Each is [Package.XML] for a large part. The children of the first element with
// the parent's name are visited as they are read. They, and the parts that
// are read during a visit, count against the limit only until it ends.
func (p *Package) Each(part, parent string, visit func(*Node)) *Node {
	if part == "" || !p.Has(part) || p.Err() != nil {
		return nil
	}
	data, err := p.Read(part)
	if err != nil {
		p.Fail(err)
		return nil
	}
	if len(data) > 0 && data[0] >= 0xFE { // the format allows UTF-16
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what is invalid
	}
	t := treeBuilder{Package: p, part: part, open: []frame{{node: &Node{}}}, names: map[string]name{}, parent: parent, visit: visit}
	if t.build(data); p.err != nil {
		return nil
	}
	return t.open[0].node.first
}

// A treeBuilder uses a lexer that is several times as fast as encoding/xml, and
// that gives one attribute at a time, so that they can be counted.
type treeBuilder struct {
	*Package
	part  string
	open  []frame
	text  []byte // since the last tag
	names map[string]name

	parent  string
	visit   func(*Node)
	visited *Node
}

type frame struct {
	node, last *Node
	nodes      int // the count before it opened
}

type name struct {
	local    string
	prefixed bool
}

func (t *treeBuilder) build(data []byte) {
	lexer := xml.NewLexer(parse.NewInputBytes(data))
	for t.err == nil {
		switch kind, token := lexer.Next(); kind {
		case xml.StartTagToken:
			t.start(t.name(lexer.Text()).local)
		case xml.AttributeToken:
			t.attribute(t.name(lexer.Text()), lexer.AttrVal())
		case xml.TextToken:
			t.text = append(t.text, unescape(token)...)
		case xml.CDATAToken:
			t.text = append(t.text, lexer.Text()...)
		case xml.StartTagCloseVoidToken:
			t.end(t.top().node.Name)
		case xml.EndTagToken:
			t.end(t.name(lexer.Text()).local)
		case xml.ErrorToken:
			if !errors.Is(lexer.Err(), io.EOF) || len(t.open) > 1 || t.top().last == nil {
				t.malformed()
			}
			return
		}
	}
}

func (t *treeBuilder) malformed() { t.Fail(t.Damaged("its part %q is not valid XML", t.part)) }

func (t *treeBuilder) top() *frame { return &t.open[len(t.open)-1] }

func (t *treeBuilder) name(qualified []byte) name {
	const maxRemembered = 1000
	known, found := t.names[string(qualified)]
	if !found {
		whole := string(qualified)
		colon := strings.IndexByte(whole, ':')
		if known = (name{whole[colon+1:], colon >= 0}); len(t.names) < maxRemembered {
			t.names[whole] = known
		}
	}
	return known
}

func (t *treeBuilder) count() {
	if t.nodes++; t.nodes > maxNodes {
		t.Fail(TooLarge("one table, slide or other piece of it has over %d XML elements and attributes", maxNodes))
	} else if t.nodes%1024 == 0 {
		t.Fail(t.ctx.Err())
	}
}

func (t *treeBuilder) start(name string) {
	node := &Node{Name: name}
	if t.visit != nil && t.visited == nil && name == t.parent {
		t.visited = node
	}
	if t.open, t.text = append(t.open, frame{node: node, nodes: t.nodes}), t.text[:0]; len(t.open) > maxNesting {
		t.Fail(TooLarge("its part %q is nested over %d deep", t.part, maxNesting))
	}
	t.count()
}

func (t *treeBuilder) attribute(name name, quoted []byte) {
	// Word marks most elements with the sessions in which they were edited.
	if len(quoted) < 2 || len(quoted) > maxValueBytes || strings.HasPrefix(name.local, "rsid") {
		return
	}
	node := t.top().node
	node.attributes = append(node.attributes, attribute{name.local, unescape(quoted[1 : len(quoted)-1]), name.prefixed})
	if t.count(); len(node.attributes) > maxAttributes {
		t.Fail(TooLarge("its part %q has an element with over %d attributes", t.part, maxAttributes))
	}
}

func (t *treeBuilder) end(name string) {
	closed := *t.top()
	if len(t.open) == 1 || name != closed.node.Name {
		t.malformed()
		return
	}
	t.open = t.open[:len(t.open)-1]
	if closed.last == nil {
		closed.node.text = string(t.text)
	}
	node := closed.node
	// Each branch says the same in another way, and the first is the fullest.
	if name == "AlternateContent" && node.first != nil {
		node = node.first.first
	}
	for parent := t.top(); node != nil; node = node.next {
		switch {
		case parent.node == t.visited:
			t.visit(node)
			t.nodes = closed.nodes
			t.Fail(t.ctx.Err())
		case parent.last == nil:
			parent.node.first, parent.last = node, node
		default:
			parent.last.next, parent.last = node, node
		}
	}
}

// unescape knows no entity that a file defines, so none can expand.
func unescape(text []byte) string { return html.UnescapeString(string(text)) }
