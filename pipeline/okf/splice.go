package okf

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A splicer copies YAML line by line, writing anew only the entries that
// changed. A round trip through the library would lose blank lines and layout.
type splicer struct {
	lines        []string
	withLineEnds func(string) string
	out          strings.Builder
}

// A span is the lines from start up to end.
type span struct{ start, end int }

// yamlLines splits where the library counts a line break, so that its line
// numbers index the result.
func yamlLines(text string) []string {
	var lines []string
	for text != "" {
		end := len(text)
		if i := strings.IndexAny(text, "\n\r\u0085\u2028\u2029"); i >= 0 {
			_, size := utf8.DecodeRuneInString(text[i:])
			if end = i + size; strings.HasPrefix(text[i:], "\r\n") {
				end++
			}
		}
		lines, text = append(lines, text[:end]), text[end:]
	}
	return lines
}

func (s *splicer) keep(start, end int) {
	for _, line := range s.lines[start:end] {
		s.out.WriteString(line)
	}
}

func (s *splicer) write(encode func(*yamlWriter)) {
	var w yamlWriter
	encode(&w)
	s.out.WriteString(s.withLineEnds(w.String()))
}

// entries gives each entry the lines up to the next one, less the blank lines
// and comments at its end, which stay whatever becomes of the entry. A deeper
// comment may be the text of a block scalar, so it goes with the entry.
func (s *splicer) entries(starts []int, end, column int) []span {
	spans := make([]span, len(starts))
	for i := len(starts) - 1; i >= 0; i-- {
		for end > starts[i]+1 {
			line := s.lines[end-1]
			text := strings.TrimSpace(line)
			if text != "" && (text[0] != '#' || indentOf(line) > column) {
				break
			}
			end--
		}
		spans[i], end = span{starts[i], end}, starts[i]
	}
	return spans
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// mapping rewrites a block map, which is nil if it has no keys yet. It reports
// false, having written nothing, if the map's entries do not each start a line.
func (s *splicer) mapping(node *yaml.Node, within span, before, after Fields) bool {
	if node == nil {
		node = &yaml.Node{}
	}
	if node.Style&yaml.FlowStyle != 0 {
		return false
	}
	starts, column := make([]int, len(node.Content)/2), 0
	for i := range starts {
		key := node.Content[2*i]
		starts[i], column = key.Line-1, key.Column-1
		if starts[i] < within.start || starts[i] >= within.end || indentOf(s.lines[starts[i]]) != column {
			return false
		}
	}
	next := within.start
	for i, entry := range s.entries(starts, within.end, column) {
		s.keep(next, entry.start)
		next = entry.end
		key := node.Content[2*i]
		value, kept := after.Lookup(key.Value)
		if old := before.Get(key.Value); key.Tag == "!!merge" || kept && same(old, value) {
			s.keep(entry.start, entry.end)
		} else if kept {
			s.changedField(key, node.Content[2*i+1], entry, old, value)
		}
	}
	s.keep(next, within.end)
	for _, field := range after {
		if before.index(field.Key) < 0 {
			s.write(func(w *yamlWriter) { w.field(field, column, false) })
		}
	}
	return true
}

func (s *splicer) changedField(key, node *yaml.Node, entry span, before, after Value) {
	isBlock := node.Style&yaml.FlowStyle == 0 && before.Kind == after.Kind && len(after.Items)+len(after.Fields) > 0
	if isBlock {
		inner := splicer{lines: s.lines, withLineEnds: s.withLineEnds}
		below := span{entry.start + 1, entry.end}
		if node.Kind == yaml.MappingNode && inner.mapping(node, below, before.Fields, after.Fields) ||
			node.Kind == yaml.SequenceNode && inner.sequence(below, before.Items, after.Items) {
			s.keep(entry.start, below.start)
			s.out.WriteString(inner.out.String())
			return
		}
	}
	var fresh yamlWriter
	wasFlow := node.Style&yaml.FlowStyle != 0 && len(node.Content) > 0
	fresh.field(Field{key.Value, after}, key.Column-1, wasFlow && fitsOneLine(after, 1))
	s.write(func(w *yamlWriter) {
		first, rest, _ := strings.Cut(fresh.String(), "\n")
		if comment := OneLine(key.LineComment + " " + node.LineComment); comment != "" {
			first += " " + comment
		}
		w.WriteString(first + "\n" + rest)
	})
}

// sequence rewrites a block list, under the same terms as mapping.
func (s *splicer) sequence(within span, before, after []Value) bool {
	starts, column := s.dashes(within)
	if len(starts) != len(before) {
		return false
	}
	positions := make(map[uint64][]int, len(before))
	for i, item := range before {
		sum := item.sum()
		positions[sum] = append(positions[sum], i)
	}
	spans, passed, next := s.entries(starts, within.end, column), 0, within.start
	// dropUpTo passes over entries, keeping only what stands between them.
	dropUpTo := func(count int) {
		for ; passed < count; passed++ {
			s.keep(next, spans[passed].start)
			next = spans[passed].end
		}
	}
	for _, item := range after {
		sum := item.sum()
		for len(positions[sum]) > 0 && positions[sum][0] < passed {
			positions[sum] = positions[sum][1:]
		}
		if len(positions[sum]) == 0 {
			s.write(func(w *yamlWriter) { w.item(item, column) })
			continue
		}
		match := positions[sum][0]
		dropUpTo(match + 1)
		s.keep(spans[match].start, spans[match].end)
	}
	dropUpTo(len(spans))
	s.keep(next, within.end)
	return true
}

// dashes finds the lines that open the entries of a block list. The library
// gives the position of an entry's content, which can be on a later line.
func (s *splicer) dashes(within span) (starts []int, column int) {
	for i := within.start; i < within.end; i++ {
		text := strings.TrimSpace(s.lines[i])
		if text != "-" && !strings.HasPrefix(text, "- ") {
			continue
		}
		if indent := indentOf(s.lines[i]); len(starts) == 0 || indent == column {
			starts, column = append(starts, i), indent
		}
	}
	return starts, column
}
