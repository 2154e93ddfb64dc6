package phrase

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

const (
	// mostTablesSearched bounds the search for near names.
	mostTablesSearched = 20
	mostNearNames      = 4
	timeWords          = "today yesterday morning afternoon evening night since before after until previous past " +
		"january february march april june july august september october november december " +
		"monday tuesday wednesday thursday friday saturday sunday"
)

// askAboutUnplaced names the words that the likeliest table has no place for.
func (s *sentence) askAboutUnplaced(all *schema.Schema, candidates []candidate) *schema.Question {
	first := candidates[0]
	unplaced := slices.DeleteFunc(s.content(first.cheapest), func(p piece) bool { return p.kind != unknown })
	var tables []*schema.Table
	for _, c := range candidates[:min(len(candidates), mostTablesSearched)] {
		if c.cheapest.cost/unknownCost == len(unplaced) {
			tables = append(tables, c.table)
		}
	}
	quoted := make([]string, len(unplaced))
	near := make([][]string, len(unplaced))
	for i, p := range unplaced {
		quoted[i] = strconv.Quote(s.said(p.from, p.to))
		if i < mostNearNames {
			near[i] = nearNames(s.tokens[p.from], tables)
		}
	}
	question := &schema.Question{Text: fmt.Sprintf("I cannot place %s.", strings.Join(quoted, ", "))}
	isOnTopic := slices.ContainsFunc(s.content(first.cheapest), func(p piece) bool { return p.spelled != "" })
	question.Text += s.hint(unplaced[0], candidates, isOnTopic)
	for _, table := range tables {
		if isOnTopic {
			question.Tables = append(question.Tables, table.Name)
		}
	}

	for _, name := range near[0] {
		if strings.EqualFold(name, s.said(unplaced[0].from, unplaced[0].to)) { // another table's
			continue
		}
		replacements := []string{name}
		for _, others := range near[1:] {
			replacements = append(replacements, others[:min(1, len(others))]...)
		}
		option := schema.Option{Label: fmt.Sprintf("%q for %s", name, quoted[0])}
		if len(replacements) == len(unplaced) {
			option.Label = s.replace(unplaced, replacements)
			option.Spec = s.retry(option.Label, all)
		}
		if option.Spec == nil || !slices.ContainsFunc(question.Options, func(o schema.Option) bool { return reflect.DeepEqual(o.Spec, option.Spec) }) {
			question.Options = append(question.Options, option)
		}
	}
	// Names that give a whole reading make the others noise.
	if slices.ContainsFunc(question.Options, func(o schema.Option) bool { return o.Spec != nil }) {
		question.Options = slices.DeleteFunc(question.Options, func(o schema.Option) bool { return o.Spec == nil })
	} else if spec := s.retry(s.replace(unplaced, make([]string, len(unplaced))), all); spec != nil && isOnTopic {
		label := fmt.Sprintf("Leave out %s (%s)", strings.Join(quoted, ", "), describe(*spec, all.Table(spec.Table)))
		question.Options = append(question.Options, schema.Option{Label: label, Spec: spec})
	}
	return question
}

// hint says what there is to name.
func (s *sentence) hint(word piece, candidates []candidate, isOnTopic bool) string {
	const mostListed = 20
	list := func(names []string) string {
		if len(names) > mostListed {
			names = append(names[:mostListed], fmt.Sprintf("%d more", len(names)-mostListed))
		}
		return strings.Join(names, ", ")
	}
	var names []string
	if !isOnTopic {
		for _, c := range candidates {
			names = append(names, c.table.Called())
		}
		return " The tables are: " + list(names) + "."
	}
	table, elsewhere := candidates[0].table, ""
	for _, c := range candidates[1:] {
		if slices.ContainsFunc(c.pieces, func(p piece) bool {
			return p.spelled != "" && p.looseness == 0 && p.from == word.from && p.kind != otherTable
		}) {
			elsewhere = fmt.Sprintf(" It is in %s, but the other words are not.", c.table.Called())
			break
		}
	}
	for _, field := range table.Fields {
		names = append(names, field.Called())
	}
	return fmt.Sprintf("%s The fields of %s are: %s.", elsewhere, table.Called(), list(names))
}

func (s *sentence) replace(pieces []piece, with []string) string {
	text := s.text
	for i, p := range slices.Backward(pieces) {
		text = text[:s.tokens[p.from].from] + with[i] + text[s.tokens[p.from].to:]
	}
	return text
}

// retry gives the spec of a changed instruction, or nil if that too needs a question.
func (s *sentence) retry(text string, all *schema.Schema) *schema.Spec {
	again := newSentence(text, s.now)
	best := again.readings(again.candidates(all))
	if len(best) == 0 || len(again.tokens) > mostTokens {
		return nil
	}
	if spec, question := settle(best); question == nil {
		return &spec
	}
	return nil
}

// nearNames gives the words that a token may be a slip for, or short or long for, nearest first.
func nearNames(t token, tables []*schema.Table) []string {
	length := utf8.RuneCountInString(t.stem)
	if length < 3 || t.isNumber() {
		return nil
	}
	allowed := min((length-1)/2, 2)
	distances := map[string]int{}
	consider := func(key string, name func() string, handicap int) {
		distance := allowed + 1
		if n := utf8.RuneCountInString(key); max(n-length, length-n) <= allowed {
			distance = levenshtein.ComputeDistance(t.stem, key)
		}
		if handicap == 0 && len(key) >= 3 && (strings.HasPrefix(key, t.stem) || strings.HasPrefix(t.stem, key)) {
			distance = min(distance, allowed)
		}
		if distance <= allowed {
			if known, ok := distances[name()]; !ok || 2*distance+handicap < known {
				distances[name()] = 2*distance + handicap
			}
		}
	}
	for _, table := range tables {
		for k, meanings := range vocabularyOf(table).names {
			consider(k, func() string { return wordsFor(k, meanings[0].spelled) }, 0)
		}
	}
	for word, kinds := range keywords() {
		if kinds[0].kind > verb && len(word) > 4 { // short words are near too many
			consider(word, func() string { return word }, 1)
		}
	}
	for word := range strings.FieldsSeq(timeWords) {
		consider(word, func() string { return word }, 1)
	}
	var names []string
	for name := range distances {
		names = append(names, name)
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b)) })
	return names[:min(len(names), mostNearNames)]
}

// wordsFor gives the one word of a name that has a key, or else the whole name.
func wordsFor(key, name string) string {
	for _, t := range tokenize(name) {
		if t.stem == key {
			return name[t.from:t.to]
		}
	}
	return name
}
