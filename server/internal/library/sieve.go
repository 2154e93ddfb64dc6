package library

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A sieve finds where an expression may match, in a few instructions for each
// character, where Go's engine takes tens of nanoseconds. It looks for runs of
// characters of which every match has one, by the shift-and method: each place in
// a run is a bit, which is set while the text fits the run up to there.
type sieve struct {
	// accepts has, for each bucket, the places that take a character of it.
	accepts     [2 * utf8.RuneSelf]uint64
	first, last uint64
}

// bucket gives each ASCII character its own, and has the others share.
func bucket(r rune) uint8 {
	if r < utf8.RuneSelf {
		return uint8(r)
	}
	return uint8(r) | utf8.RuneSelf
}

// newSieve returns nil if the expression requires too little of a match.
func newSieve(tree *syntax.Regexp) *sieve {
	runs, _ := runsOf(tree.Simplify())
	room := 64 / len(runs)
	if room == 0 || rarity(runs) == 0 {
		return nil
	}
	s, bit := new(sieve), uint64(1)
	for _, run := range runs {
		s.first |= bit
		run = run[:min(len(run), room)]
		s.last |= bit << (len(run) - 1)
		for _, class := range run {
			for span := range slices.Chunk(class, 2) {
				// A longer span would only fill the same buckets again.
				for r := span[0]; r <= min(span[1], span[0]+rune(len(s.accepts))); r++ {
					s.accepts[bucket(r)] |= bit
				}
			}
			bit <<= 1
		}
	}
	return s
}

// index returns the offset of the first character that completes a run, or -1.
func (s *sieve) index(text string) int {
	var state uint64
	first, last := s.first, s.last
	for i, r := range text {
		if state = (state<<1 | first) & s.accepts[bucket(r)]; state&last != 0 {
			return i
		}
	}
	return -1
}

// A run has a class for each of its characters, as pairs of lowest and highest.
type run [][]rune

// runsOf returns runs of which every match holds one. If isWhole, it has nothing else.
func runsOf(tree *syntax.Regexp) (runs []run, isWhole bool) {
	switch tree.Op {
	case syntax.OpLiteral:
		var letters run
		for _, r := range tree.Rune {
			class := []rune{r, r}
			for other := unicode.SimpleFold(r); tree.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
				class = append(class, other, other)
			}
			letters = append(letters, class)
		}
		return []run{letters}, true
	case syntax.OpCharClass:
		return []run{{tree.Rune}}, true
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []run{{{0, unicode.MaxRune}}}, true
	case syntax.OpCapture, syntax.OpPlus:
		runs, isWhole = runsOf(tree.Sub[0])
		return runs, isWhole && tree.Op == syntax.OpCapture
	case syntax.OpAlternate:
		isWhole = true
		for _, choice := range tree.Sub {
			own, whole := runsOf(choice)
			runs, isWhole = append(runs, own...), isWhole && whole
		}
		return runs, isWhole
	case syntax.OpConcat:
		return runsOfSequence(tree.Sub)
	}
	return []run{nil}, false
}

// runsOfSequence joins the runs of neighbours that are whole, and takes the rarest stretch.
func runsOfSequence(parts []*syntax.Regexp) (best []run, isWhole bool) {
	const maxRuns, maxLength = 8, 64
	stretch, isOpen := []run{nil}, true
	best, isWhole = stretch, true
	for _, part := range parts {
		own, whole := runsOf(part)
		if isOpen && whole && len(stretch)*len(own) <= maxRuns && len(stretch[0]) < maxLength {
			stretch = joined(stretch, own)
		} else {
			stretch, isOpen, isWhole = own, whole, false
		}
		if isWhole || rarity(stretch) > rarity(best) {
			best = stretch
		}
	}
	return best, isWhole
}

func joined(heads, tails []run) (runs []run) {
	for _, head := range heads {
		for _, tail := range tails {
			runs = append(runs, slices.Concat(head, tail))
		}
	}
	return runs
}

// rarity guesses how seldom the commonest of the runs occurs. It is 0 for an empty one.
func rarity(runs []run) int {
	scores := make([]int, len(runs))
	for i, run := range runs {
		for _, class := range run {
			if scores[i]++; len(class) > 0 && len(class) <= 6 && class[0] == class[1] {
				scores[i] += 4 // a letter, in any case
			}
		}
	}
	return slices.Min(scores)
}
