package phrase

import (
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
	"github.com/okfwiki/okfwiki/server/internal/views/when"
)

// A ranking asks for the first few of some groups or rows.
type ranking struct {
	word piece
	// subject is what is ranked: a field, the table or a step. Its kind is nothing if only an order is asked for.
	subject piece
	count   int
}

func isSubject(p piece) bool {
	return p.isField(schema.Category) || p.is(tableName, stepNoun) || p.isField(schema.Time)
}

func (r *reading) readRanking() {
	for i := r.find(direction); i >= 0; i = r.find(direction) {
		r.spec.Ascending = r.take(i).arg == up
	}
	i := r.find(top, commonest)
	if i < 0 {
		i = slices.IndexFunc(r.pieces, func(p piece) bool { return p.is(most, newest) })
		if i < 0 || !r.ranksAt(i) {
			return
		}
	}
	rank := &ranking{word: r.at(i)}
	from, to := i, i+1
	switch {
	case r.at(to).kind == number:
		rank.count = r.wholeNumber(r.at(to))
		to++
	case r.at(from-1).kind == number:
		from--
		rank.count = r.wholeNumber(r.at(from))
	case r.at(to).kind == nothing || r.tokens[rank.word.to].isNumber(): // the number went to something else
		r.cost += keywordCost + 1
	}
	if rank.word.kind == top && r.at(to).is(most, commonest, newest) { // "top 5 largest"
		rank.word = r.at(to)
		to++
	}
	r.drop(from, to)

	// The subject is before the word in "the region with the most orders", and after it in "the top region".
	subject := -1
	isAfter := rank.word.kind != most && isSubject(r.at(from)) && r.at(from).kind != tableName
	if rank.count == 0 && rank.word.kind != newest && !isAfter {
		subject = r.subjectBefore(from)
	}
	switch {
	case subject >= 0:
	case isSubject(r.at(from)):
		subject = from
	case r.at(from).isField(schema.Measure) && isSubject(r.at(from+1)): // "highest rated films"
		subject = from + 1
	default:
		subject = r.subjectBefore(from)
	}
	if subject >= 0 {
		rank.subject = r.take(subject)
		if r.at(subject-1).kind == number && rank.count == 0 {
			subject--
			rank.count = r.wholeNumber(r.take(subject))
		}
		if r.at(subject-1).kind == which {
			r.drop(subject-1, subject)
		}
		// "The top 3 regions with the lowest cost"
		if i := r.find(most); i >= 0 && rank.word.kind == top && r.at(i).lead != "" {
			rank.word = r.take(i)
		}
	}
	if subject < 0 && r.asksWho() {
		rank.subject = piece{meaning: meaning{kind: tableName}, to: 1}
		if nameField(r.table) == nil {
			r.refuse("Who is ranked? Name the field, as in \"which region has the most\".")
		}
	}
	r.rank = rank
}

func (r *reading) asksWho() bool { return r.tokens[0].word == "who" }

// ranksAt tells "the 3 highest", "the largest order" and "the city with the highest" from "the highest price".
func (r *reading) ranksAt(i int) bool {
	p, next := r.at(i), r.at(i+1)
	if p.kind == newest {
		return p.arg != "current" && (next.is(number, tableName) || r.at(i-1).kind == number)
	}
	return r.asksWho() || next.is(number, aggregate) || r.at(i-1).kind == number || isSubject(next) || r.subjectBefore(i) >= 0 ||
		next.isField(schema.Measure) && isSubject(r.at(i+2)) && next.touches(r.at(i+2)) || r.isRelative(p)
}

// isRelative is for words that rank, and are never a minimum or a maximum.
func (r *reading) isRelative(p piece) bool {
	return naming.Among(r.word(p), "most least fewest more fewer less higher lower")
}

func (r *reading) subjectBefore(end int) int {
	for i := range end {
		if isSubject(r.at(i)) && r.at(i-1).kind != by {
			return i
		}
	}
	return -1
}

func (r *reading) wholeNumber(p piece) int {
	n := when.Count(p.arg)
	if n == 0 {
		r.misplaced(p)
	}
	return n
}
