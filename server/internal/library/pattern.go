package library

import (
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Pattern finds lines by a regular expression.
type Pattern struct {
	expression *regexp.Regexp
	// Every match holds one of the needles, if there are any, and passes the sieve, if
	// there is one. Needles are the quicker, but know neither classes nor letter case.
	needles []string
	sieve   *sieve
	// clues are needles for a [Gist].
	clues []string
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
	return &Pattern{expression, needlesOf(tree, exactly), newSieve(tree), needlesOf(tree, clueOf)}, nil
}

// exactly returns "" for a literal that matches other bytes than its own.
func exactly(literal *syntax.Regexp) string {
	// The replacement character also matches any byte that is not UTF-8.
	if slices.Contains(literal.Rune, utf8.RuneError) || literal.Flags&syntax.FoldCase != 0 {
		return ""
	}
	return string(literal.Rune)
}

func needlesOf(tree *syntax.Regexp, spell func(literal *syntax.Regexp) string) (needles []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		if needle := spell(tree); needle != "" {
			return []string{needle}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needlesOf(tree.Sub[0], spell)
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			if own := needlesOf(part, spell); shortest(own) > shortest(needles) {
				needles = own
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			own := needlesOf(choice, spell)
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

func (p *Pattern) hasNeedle(text string) bool {
	return p.needles == nil || slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(text, needle) })
}

// candidate returns an offset in the first line that may match, or -1.
func (p *Pattern) candidate(text string) int {
	if p.sieve == nil {
		return 0
	}
	return p.sieve.index(text)
}

func (p *Pattern) matches(text string) bool {
	return p.hasNeedle(text) && p.candidate(text) >= 0 && p.expression.MatchString(text)
}

// Lines yields the number and text of each line that matches. A long line is cut
// to the part around its first match.
func (p *Pattern) Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !p.hasNeedle(text) {
			return
		}
		for rest, number := strings.TrimPrefix(text, "\uFEFF"), 1; rest != ""; number++ {
			at := p.candidate(rest)
			if at < 0 {
				return
			}
			start := strings.LastIndexByte(rest[:at], '\n') + 1
			number += strings.Count(rest[:start], "\n")
			line, after, _ := strings.Cut(rest[start:], "\n")
			line, rest = strings.TrimRight(line, "\r"), after
			if p.hasNeedle(line) && p.expression.MatchString(line) && !yield(number, p.excerpt(line)) {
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
