package phrase

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A span is a run of tokens, ready to be looked up.
type span struct {
	from, to               int
	text, words, key, root string
}

// A sentence is an instruction, with all that can be said of it without a table.
type sentence struct {
	text   string
	now    time.Time
	tokens []token
	spans  []span
	pieces []piece
}

func newSentence(text string, now time.Time) *sentence {
	s := &sentence{text: text, now: now, tokens: tokenize(text)}
	if len(s.tokens) > mostTokens {
		return s
	}
	for from := range s.tokens {
		for to := from + 1; to <= len(s.tokens); to++ {
			run := s.tokens[from:to]
			if len(run) <= longestName {
				one := span{from, to, s.said(from, to), spelling(run), key(run), ""}
				if len(run) == 1 && len(one.words) > 3 && !isGrammar(one.words) {
					one.root = root(one.words)
				}
				s.spans = append(s.spans, one)
				s.addKeywords(one)
			}
			s.addTime(from, to)
		}
		if s.addNumber(from); s.isPlaceInOrder(from) {
			s.add(from, from+2, nameCost, unsupported, "one place of a ranking without those above it")
		}
	}
	return s
}

func (s *sentence) said(from, to int) string { return s.text[s.tokens[from].from:s.tokens[to-1].to] }

func (s *sentence) add(from, to, cost int, k kind, arg string) {
	s.pieces = append(s.pieces, piece{meaning: meaning{kind: k, arg: arg}, from: from, to: to, cost: cost})
}

func (s *sentence) addKeywords(one span) {
	if one.to-one.from > longestKeyword || slices.ContainsFunc(s.tokens[one.from+1:one.to], func(t token) bool { return t.comma }) {
		return
	}
	found := keywords()[one.words]
	for _, k := range found {
		cost := keywordCost
		switch {
		case one.words == "order by" && one.from > 0 && isGrammar(s.tokens[one.from-1].word) && !naming.Among(s.tokens[one.from-1].word, "and then"):
			continue // "the largest order by weight"
		case k.kind == filler && slices.Contains(found, keyword{kind: preposition}):
			continue
		case k.kind == filler && !naming.Among(one.words, "value values data report view"), k.kind == preposition:
			cost = fillerCost
		case k.kind == filler, k.kind == verb:
			cost = verbCost
		case k.kind == unsupported:
			cost = unsupportedCost
		case k.kind == stepAdverb && k.arg != schema.AutoStep: // "monthly" may as well be a value
			cost = nameCost
		}
		s.add(one.from, one.to, cost, k.kind, k.arg)
	}
}

// isInsideWord reports whether token i is joined to the one before, as in "Q4" or "03/2025".
func (s *sentence) isInsideWord(i int) bool {
	if i == 0 || i == len(s.tokens) {
		return false
	}
	gap := s.text[s.tokens[i-1].to:s.tokens[i].from]
	return gap == "" || len(gap) == 1 && strings.ContainsAny(gap, "-/:.") && s.tokens[i].isNumber() && s.tokens[i-1].isNumber()
}

func (s *sentence) addTime(from, to int) {
	const longestRange = 20 // tokens
	first, last := s.tokens[from].word, s.tokens[to-1].word
	if to-from > longestRange || s.isInsideWord(from) || s.isInsideWord(to) ||
		naming.Among(first, "in on at of during for over within throughout all ever") || last == "on" {
		return
	}
	if s.isPlaceInOrder(to - 2) {
		return
	}
	text := strings.Join(strings.Fields(s.said(from, to)), " ")
	_, err := when.Parse(text, s.now)
	if _, ambiguous := errors.AsType[*when.AmbiguousError](err); err != nil && !ambiguous && !errors.Is(err, when.ErrBackwards) {
		return
	}
	cost := nameCost
	switch {
	case to-from == 1 && naming.Among(first, "sun sat wed mon mar"):
		cost++
	case to-from == 4 && s.isRound(from+1) && s.isRound(from+3): // "between 1900 and 2000"
		cost = 5 * keywordCost
	}
	s.add(from, to, cost, timeRange, text)
	if from > 0 && s.tokens[from-1].word == "over" && (!s.tokens[from].isNumber() || to-from > 1) {
		s.add(from-1, from, fillerCost, preposition, "")
	}
}

// isPlaceInOrder is true at the 2 of "2nd highest", which is no date.
func (s *sentence) isPlaceInOrder(i int) bool {
	return i >= 0 && i+2 < len(s.tokens) && s.tokens[i].isNumber() && naming.Among(s.tokens[i+1].word, "st nd rd th") && !s.tokens[i+2].comma &&
		slices.ContainsFunc(keywords()[s.tokens[i+2].word], func(k keyword) bool { return k.kind == most || k.kind == top })
}

func (s *sentence) isRound(i int) bool {
	n := when.Count(s.tokens[i].word)
	return n > 0 && n%50 == 0
}

func (s *sentence) addNumber(i int) {
	digits := strings.ReplaceAll(s.tokens[i].word, ",", "")
	if !s.tokens[i].isNumber() {
		if digits = strconv.Itoa(when.Count(digits)); digits == "0" && s.tokens[i].word != "zero" {
			return
		}
	}
	add := func(to, cost int, exponent string) {
		if n, err := strconv.ParseFloat(digits+exponent, 64); err == nil {
			s.add(i, to, cost, number, strconv.FormatFloat(n, 'f', -1, 64))
		}
	}
	add(i+1, keywordCost, "")
	if i+1 == len(s.tokens) {
		return
	}
	switch s.tokens[i+1].word {
	case "k", "thousand":
		add(i+2, keywordCost, "e3")
	case "million", "mn":
		add(i+2, keywordCost, "e6")
	case "m": // unless it is a field's unit
		add(i+2, keywordCost+unsupportedCost, "e6")
	case "billion", "bn":
		add(i+2, keywordCost, "e9")
	}
}

// names gives the pieces that name something in a table.
func (s *sentence) names(table *schema.Table) []piece {
	var pieces []piece
	v := vocabularyOf(table)
	for _, one := range s.spans {
		for _, m := range v.lookUp(one) {
			p := piece{meaning: m, from: one.from, to: one.to, cost: nameCost + m.looseness}
			switch {
			case m.kind != valueName:
			case s.tokens[one.from].isNumber() && one.to-one.from == 1 && len(one.words) != len("2006"):
				p.weak = true
			case s.isAllGrammar(one) && !s.standsAsNoun(one) && (one.from == 0 || one.text != m.spelled || !unicode.IsUpper(runeAt(one.text, 0))):
				p.weak, p.cost = true, weakValueCost*(one.to-one.from)
			}
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// standsAsNoun is true of "me" in "orders in me by month".
func (s *sentence) standsAsNoun(one span) bool {
	return one.from > 0 && naming.Among(s.tokens[one.from-1].word, "in for from") && !naming.Among(one.words, "all total") &&
		(one.to == len(s.tokens) || naming.Among(s.tokens[one.to].word, "by per and or vs"))
}

// isAllGrammar is for spans such as "all", and for "on a", which only looks like the name "Ona".
func (s *sentence) isAllGrammar(one span) bool {
	return !slices.ContainsFunc(s.tokens[one.from:one.to], func(t token) bool { return !isGrammar(t.word) })
}
