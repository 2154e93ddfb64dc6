package library

import (
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Pattern finds lines by a regular expression.
type Pattern struct {
	expression *regexp.Regexp
	// Every match holds one of the needles, if there are any. Looking for those
	// first is many times quicker than running the expression.
	needles []string
	folds   bool // the needles are folded
}

// CompilePattern takes Go's syntax.
func CompilePattern(query string) (*Pattern, error) {
	expression, err := regexp.Compile(query)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(query, syntax.Perl)
	if err != nil {
		return nil, err
	}
	p := &Pattern{expression: expression}
	p.needles = p.needlesOf(tree)
	for i, needle := range p.needles {
		p.needles[i] = p.fold(needle)
	}
	return p, nil
}

func (p *Pattern) needlesOf(tree *syntax.Regexp) (needles []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		// The replacement character also matches any byte that is not UTF-8.
		if !slices.Contains(tree.Rune, utf8.RuneError) {
			p.folds = p.folds || tree.Flags&syntax.FoldCase != 0
			return []string{string(tree.Rune)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return p.needlesOf(tree.Sub[0])
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if own := p.needlesOf(part); shortest(own) > shortest(needles) {
				needles = own
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			own := p.needlesOf(choice)
			if own == nil {
				return nil
			}
			needles = append(needles, own...)
		}
	}
	return needles
}

func shortest(needles []string) int {
	if needles == nil {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b string) int { return len(a) - len(b) }))
}

// fold gives one form to all letters that an expression takes for the same.
func (p *Pattern) fold(text string) string {
	if !p.folds {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToUpper(r)
		}
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, text)
}

func (p *Pattern) mayMatch(text string) bool {
	if p.needles == nil {
		return true
	}
	text = p.fold(text)
	return slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(text, needle) })
}

// Lines yields the number and text of each line that matches. A long line is cut
// to the part around its first match.
func (p *Pattern) Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !p.mayMatch(text) {
			return
		}
		number := 0
		for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
			number++
			line = strings.TrimRight(line, "\r\n")
			if p.mayMatch(line) && p.expression.MatchString(line) && !yield(number, p.excerpt(line)) {
				return
			}
		}
	}
}

func (p *Pattern) excerpt(line string) string {
	const maxBytes, lead = 400, 120
	if len(line) > maxBytes {
		if start := len(okf.Truncate(line, max(p.expression.FindStringIndex(line)[0]-lead, 0))); start > 0 {
			line = "…" + line[start:]
		}
	}
	if len(line) > maxBytes {
		line = okf.Truncate(line, maxBytes) + "…"
	}
	return strings.Clone(line) // so as not to hold the whole file
}
