// Package phrase reads an English instruction as a [schema.Spec], or asks what it means.
//
// For each table, the words are cut into pieces (sentence.go) in every likely way
// (lattice.go), and each way is read by a few passes that must use up all its pieces
// (reading.go). The cheapest reading wins. If there is none, or two that differ, the
// result is a question.
package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

const (
	mostCharacters = 500
	mostTokens     = 60
	mostReadings   = 20000
	mostOptions    = 8
)

// Read gives the spec that an instruction asks for, or else a question. now is used only to check time ranges.
func Read(instruction string, s *schema.Schema, now time.Time) (schema.Spec, *schema.Question) {
	if n := utf8.RuneCountInString(instruction); n > mostCharacters {
		return schema.Spec{}, &schema.Question{Text: fmt.Sprintf("The instruction has %d characters. Say it in at most %d.", n, mostCharacters)}
	}
	words := newSentence(instruction, now)
	switch {
	case len(words.tokens) > mostTokens:
		return schema.Spec{}, &schema.Question{Text: fmt.Sprintf("The instruction has %d words. Say it in at most %d.", len(words.tokens), mostTokens)}
	case len(s.Tables) == 0:
		return schema.Spec{}, &schema.Question{Text: "There are no tables to ask about."}
	}
	candidates := words.candidates(s)
	if candidates[0].cheapest.cost >= unknownCost {
		return schema.Spec{}, words.askAboutUnplaced(s, candidates)
	}
	return settle(words.readings(candidates))
}

// AsksForSums reports whether an instruction says to add up, where [Read] may only have assumed it.
func AsksForSums(instruction string) bool {
	return slices.ContainsFunc(newSentence(instruction, time.Time{}).pieces, func(p piece) bool {
		return p.kind == howMuch || p.kind == aggregate && (p.arg == string(schema.Sum) || p.arg == string(schema.Count))
	})
}

// A candidate is a table, with all the pieces that the words can be in it.
type candidate struct {
	table    *schema.Table
	pieces   []piece
	cheapest *path
}

// candidates come cheapest first.
func (s *sentence) candidates(all *schema.Schema) []candidate {
	names := make([][]piece, len(all.Tables))
	var measures []piece
	for i, table := range all.Tables {
		names[i] = s.names(table)
		for _, p := range names[i] {
			if p.looseness <= 1 && p.kind == tableName || p.kind == fieldName && p.field.Role == schema.Measure && !p.field.Joined {
				p.kind, p.table, p.cost = otherTable, table, p.cost+otherTableCost
				measures = append(measures, p)
			}
		}
	}
	several := slices.ContainsFunc(s.pieces, func(p piece) bool { return p.kind == and || p.kind == versus || p.kind == compare }) ||
		slices.ContainsFunc(s.tokens, func(t token) bool { return t.comma })
	candidates := make([]candidate, len(all.Tables))
	for i, table := range all.Tables {
		pieces := slices.Concat(s.pieces, names[i])
		for _, p := range measures {
			isHere := func(own piece) bool {
				return own.from == p.from && own.to == p.to && own.looseness <= p.looseness && (own.field == nil || !own.field.Joined)
			}
			if several && len(names[i]) > 0 && p.table != table && !slices.ContainsFunc(names[i], isHere) {
				pieces = append(pieces, p)
			}
		}
		candidates[i] = candidate{table, pieces, s.paths(pieces, 1)[0]}
	}
	rank := func(c candidate) int {
		if c.table.Source == schema.WikiSource {
			return 2*c.cheapest.cost + 1
		}
		return 2 * c.cheapest.cost
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(rank(a), rank(b)) })
	return candidates
}

// readings gives those that tie as the best.
func (s *sentence) readings(candidates []candidate) []*reading {
	var best []*reading
	tried := 0
	isHopeless := func(p *path) bool { return p.cost >= unknownCost || len(best) > 0 && p.cost > best[0].cost }
	for _, c := range candidates {
		if isHopeless(c.cheapest) {
			break
		}
		for _, p := range s.paths(c.pieces, mostPaths) {
			if isHopeless(p) {
				break
			}
			for pending := [][]int{nil}; len(pending) > 0; pending = pending[1:] {
				if tried++; tried > mostReadings {
					return []*reading{{problem: "The instruction can be read in too many ways. Name the table, or say less at once."}}
				}
				r := &reading{sentence: s, table: c.table, pieces: s.content(p), cost: p.cost, choices: pending[0]}
				r.read()
				pending = append(pending, r.untried...)
				if len(best) == 0 || r.cost < best[0].cost {
					best = []*reading{r}
				} else if r.cost == best[0].cost {
					best = append(best, r)
				}
			}
		}
	}
	return best
}
