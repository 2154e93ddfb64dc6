package phrase

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

// A meaning is something in a table that some words can name.
type meaning struct {
	kind  kind
	field *schema.Field
	// arg is the Name of a value or a condition, or a keyword's argument.
	arg string
	// spelled is the name as the data has it.
	spelled string
	// looseness is what it costs that the words are not quite its name.
	looseness int
}

// A vocabulary has a table's names by their keys. It must not refer to the table, or neither would be freed.
type vocabulary struct {
	names map[string][]meaning
	// roots has one-word names by their root, so that "shipped" finds "ship date".
	roots map[string][]meaning
}

const (
	longestName = 12 // tokens
	// mostSharers bounds the values that are kept for a word that many have in their names.
	mostSharers = 8
)

var vocabularies sync.Map // weak.Pointer[schema.Table] → *vocabulary

func vocabularyOf(table *schema.Table) *vocabulary {
	id := weak.Make(table)
	found, ok := vocabularies.Load(id)
	if !ok {
		if found, ok = vocabularies.LoadOrStore(id, newVocabulary(table)); !ok {
			runtime.AddCleanup(table, func(id weak.Pointer[schema.Table]) { vocabularies.Delete(id) }, id)
		}
	}
	return found.(*vocabulary)
}

func namesOf(n schema.Naming) []string {
	return slices.DeleteFunc(slices.Compact(append([]string{n.Name, n.Label}, n.Synonyms...)), func(name string) bool { return name == "" })
}

func newVocabulary(table *schema.Table) *vocabulary {
	v := &vocabulary{map[string][]meaning{}, map[string][]meaning{}}
	for _, name := range namesOf(table.Naming) {
		v.addWithParts(meaning{kind: tableName, spelled: name}, table)
	}
	for _, condition := range table.Conditions {
		for _, name := range namesOf(condition.Naming) {
			v.add(tokenize(name), meaning{kind: conditionName, arg: condition.Name, spelled: name})
		}
	}
	for _, field := range table.Fields {
		for _, name := range namesOf(field.Naming) {
			v.addWithParts(meaning{kind: fieldName, field: field, spelled: name}, table)
		}
		if unit := tokenize(field.Unit); !isGrammar(spelling(unit)) {
			v.add(unit, meaning{kind: fieldName, field: field, spelled: field.Unit, looseness: partCost})
		}
		if unit := unitOfTime(field, table); unit != "" {
			v.add(tokenize(unit), meaning{kind: fieldName, field: field, spelled: unit, looseness: partCost})
		}
		if field.LabelSQL != "" {
			v.add(tokenize(field.Label+" name"), meaning{kind: fieldName, field: field, spelled: field.Label})
		}
		v.addFlag(field)
		for _, value := range field.Values {
			for _, name := range namesOf(value) {
				v.addValue(meaning{kind: valueName, field: field, arg: value.Name, spelled: name})
			}
		}
	}
	return v
}

func (v *vocabulary) add(tokens []token, m meaning) {
	if len(tokens) == 0 || len(tokens) > longestName {
		return
	}
	put(v.names, key(tokens), m)
	if closed := singular(strings.ReplaceAll(spelling(tokens), " ", "")); closed != key(tokens) && !slices.ContainsFunc(tokens, token.isNumber) {
		put(v.names, closed, m) // "salesrep" for "sales rep"
	}
	if len(tokens) == 1 && (m.kind == tableName || m.kind == fieldName) {
		m.looseness += rootCost
		put(v.roots, root(tokens[0].word), m)
	}
}

func put(index map[string][]meaning, key string, m meaning) {
	known := index[key]
	i := slices.IndexFunc(known, func(other meaning) bool { return other.kind == m.kind && other.field == m.field && other.arg == m.arg })
	switch {
	case i >= 0 && m.looseness < known[i].looseness:
		known[i] = m
	case i < 0 && (m.kind != valueName || m.looseness == 0 || len(known) < mostSharers):
		index[key] = append(known, m)
	}
}

func root(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

func (v *vocabulary) addWithParts(m meaning, table *schema.Table) {
	tokens := tokenize(m.spelled)
	v.add(tokens, m)
	if len(tokens) < 2 || len(tokens) > longestName {
		return
	}
	turned := m
	turned.looseness = 1
	if len(tokens) == 2 && m.kind == fieldName { // "max temp" for temp_max
		v.add([]token{tokens[1], tokens[0]}, turned)
	}
	for from := range tokens {
		for to := from + 1; to <= len(tokens); to++ {
			part, loose := tokens[from:to], m
			if isGrammar(part[0].word) && len(part) == 1 || isLinking(part[0]) || isLinking(part[len(part)-1]) || part[0].isNumber() {
				continue
			}
			loose.looseness = partCost
			switch {
			case m.field == nil:
			case m.field.Role == schema.Time && key(part) == key(tokenize(table.Called())):
				continue // "order" is not order_date
			case m.field.Role == schema.Time && from == 0 && to == len(tokens)-1 && naming.Among(tokens[to].word, "at on date time timestamp"):
				loose.looseness = 0 // "closed" is all that closed_at is called
			case m.field.Role == schema.Measure && isPlural(part) && strings.EqualFold(spelling(part), table.Called()):
				loose.looseness = 0 // the table is named after this measure
			case m.field.Role == schema.Category && from == 0 && to == len(tokens)-1 && tokens[to].word == "name":
				loose.looseness = 1
			}
			v.add(part, loose)
		}
	}
}

// unitOfTime spells out the "min" of duration_min, but not that of temp_min beside temp_max.
func unitOfTime(field *schema.Field, table *schema.Table) string {
	words := tokenize(field.Name + " " + field.Unit)
	if field.Role != schema.Measure || len(words) < 2 {
		return ""
	}
	switch last := words[len(words)-1].stem; {
	case last == "min" && !slices.ContainsFunc(table.Fields, func(f *schema.Field) bool { return hasWord(f, "max") }):
		return "minutes"
	case last == "sec" || field.Unit == "s":
		return "seconds"
	case naming.Among(last, "hr hrs") || field.Unit == "h":
		return "hours"
	}
	return ""
}

func isLinking(t token) bool {
	return naming.Among(t.word, "a an the of to in on at by per for from is has and or with /")
}

func (v *vocabulary) addValue(m meaning) {
	tokens := tokenize(m.spelled)
	v.add(tokens, m)
	// Anything longer is prose, where any word may turn up.
	if len(tokens) < 2 || len(tokens) > 3 {
		return
	}
	m.looseness = valuePartCost
	for _, part := range [][]token{tokens[:1], tokens[:2], tokens[len(tokens)-1:]} {
		if words := spelling(part); len(words) > 2 && !part[0].isNumber() && keywords()[words] == nil {
			v.add(part, m)
		}
	}
}

// addFlag lets the name of a yes-or-no field stand for its yes.
func (v *vocabulary) addFlag(field *schema.Field) {
	yes := ""
	for _, value := range field.Values {
		switch word := strings.ToLower(value.Name); {
		case naming.Among(word, "yes y true t 1"):
			yes = value.Name
		case !naming.Among(word, "no n false f 0"):
			return
		}
	}
	if yes == "" {
		return
	}
	for _, name := range namesOf(field.Naming) {
		tokens := tokenize(name)
		if len(tokens) > 1 && naming.Among(tokens[0].word, "is has was") {
			tokens = tokens[1:]
		}
		v.add(tokens, meaning{kind: fieldName, field: field, spelled: name})
		v.add(tokens, meaning{kind: valueName, field: field, arg: yes, spelled: name})
	}
}

// lookUp gives what some words can name. Where two differ only in their spelling, as
// "Part" and "Parts" do, the one that was typed wins.
func (v *vocabulary) lookUp(s span) []meaning {
	found := v.names[s.key]
	isKnown := slices.ContainsFunc(found, func(m meaning) bool { return m.kind != valueName })
	for _, m := range v.roots[s.root] {
		// Without a verb's ending on one side, it is more likely a slip.
		if !isKnown && (hasVerbEnding(s.words) || slices.ContainsFunc(tokenize(m.spelled), func(t token) bool { return hasVerbEnding(t.word) })) {
			found = append(slices.Clone(found), m)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(found), func(m meaning) bool {
		if m.kind == valueName && m.looseness > 0 && !strings.Contains(spelling(tokenize(m.spelled)), s.words) {
			return true
		}
		return slices.ContainsFunc(found, func(other meaning) bool { return other.hides(m, s.text) })
	})
}

func hasVerbEnding(word string) bool {
	return strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing")
}

func (m meaning) hides(other meaning, typed string) bool {
	switch {
	case m.kind == fieldName && other.kind == valueName: // a kind of reading is both, and is meant as the measure
		return m.field.Role == schema.Measure && m.looseness == 0
	case m.kind != other.kind || m.field == nil || m.looseness > other.looseness:
		return false
	case m.field == other.field:
		return m.looseness < other.looseness || strings.EqualFold(m.spelled, typed) && !strings.EqualFold(other.spelled, typed)
	case m.field.LabelSQL != "" && m.field.LabelSQL == other.field.SQL && other.field.LabelSQL == "":
		return true
	}
	return !m.field.Joined && other.field.Joined && m.looseness == 0 &&
		(m.kind == fieldName || strings.HasSuffix(strings.ToLower(" "+other.field.Called()), strings.ToLower(" "+m.field.Called())))
}

func hasWord(field *schema.Field, words string) bool {
	return slices.ContainsFunc(tokenize(field.Name+" "+field.Label), func(t token) bool { return naming.Among(t.stem, words) })
}
