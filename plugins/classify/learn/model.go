// Package learn trains and runs a classifier of documents: a linear support vector
// machine over hashed words, whose scores are calibrated into probabilities.
package learn

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// Doubt is the confidence below which a guess is put to a person.
const Doubt = 0.6

// A Model gives documents their types. It is safe for concurrent use.
type Model struct {
	types []string
	// weights has, by a feature's hash, its weight for each type, in hundredths.
	weights map[uint32][]int16
	// sharpness multiplies the scores before they become probabilities.
	sharpness float64
	// examples has the sorted fingerprints of documents that it was trained on.
	examples []string

	extractors sync.Pool
}

// A Guess is a type, with the probability that it is right.
type Guess struct {
	Type       string
	Confidence float64
	Reasons    []string
}

// Guess returns false for a document that has none of the model's features.
func (m *Model) Guess(doc *stage.Document) (Guess, bool) {
	e, ok := m.extractors.Get().(*extractor)
	if !ok {
		e = newExtractor()
	}
	defer m.extractors.Put(e)
	e.extract(doc)

	scores := make([]float64, len(m.types))
	rows := make([][]int16, len(e.features))
	for i, f := range e.features {
		rows[i] = m.weights[f.id]
		addRow(scores, rows[i], f.value)
	}
	if slices.Min(scores) == slices.Max(scores) {
		return Guess{}, false
	}
	chances := probabilities(scores, m.sharpness)
	first, second := topTwo(scores)
	return Guess{Type: m.types[first], Confidence: rounded(chances[first]), Reasons: []string{
		"learned from " + evidence(e, rows, first, second),
		fmt.Sprintf("the next likeliest is %s, at %.2f", m.types[second], chances[second]),
	}}, true
}

// TrainedOn reports whether the document is known to be one of the examples.
func (m *Model) TrainedOn(doc *stage.Document) bool {
	_, found := slices.BinarySearch(m.examples, fingerprint(doc))
	return found
}

func addRow(scores []float64, row []int16, value float32) {
	for k, weight := range row {
		scores[k] += float64(weight) * float64(value) / 100
	}
}

// topTwo returns the indexes of the two highest scores, the earlier of equals first.
func topTwo(scores []float64) (first, second int) {
	first = slices.Index(scores, slices.Max(scores))
	others := slices.Clone(scores)
	others[first] = math.Inf(-1)
	return first, slices.Index(others, slices.Max(others))
}

// evidence names the features that most favour the first type over the second.
func evidence(e *extractor, rows [][]int16, first, second int) string {
	const shown = 3
	type lead struct {
		origin
		by float32
	}
	var leads []lead
	for i, row := range rows {
		if row == nil {
			continue
		}
		next := lead{e.origins[i], (float32(row[first]) - float32(row[second])) * e.features[i].value}
		if len(leads) == shown && next.by <= leads[shown-1].by || slices.ContainsFunc(leads, func(l lead) bool { return l.origin == next.origin }) {
			continue
		}
		leads = append(leads, next)
		slices.SortStableFunc(leads, func(a, b lead) int { return cmp.Compare(b.by, a.by) })
		leads = leads[:min(len(leads), shown)]
	}
	var texts []string
	for i, l := range leads {
		if i == 0 || l.by > 0 {
			texts = append(texts, fmt.Sprintf("%.60q in %s", strings.Join(strings.Fields(l.text), " "), places[l.place].name))
		}
	}
	return strings.Join(texts, ", ")
}
