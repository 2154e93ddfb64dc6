package label

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Sections is a set of lines, as the sorted lines at which it starts and stops.
type Sections []int

// Holds reports whether the line is in the set.
func (s Sections) Holds(line int) bool {
	before, _ := slices.BinarySearch(s, line)
	return before%2 == 1
}

// MetricSections returns the lines under the headings that name metrics,
// outcomes or KPIs. Sub-sections are included, unless they name variables.
func MetricSections(headings []okf.Heading) Sections {
	type section struct {
		level   int
		metrics bool // what its sub-sections inherit
	}
	var sections Sections
	open := []section{{}}
	for i, heading := range headings {
		for len(open) > 1 && open[len(open)-1].level >= heading.Level {
			open = open[:len(open)-1]
		}
		text := strings.ReplaceAll(strings.ToLower(heading.Text), "performance indicator", "kpi")
		words := strings.FieldsFunc(text, endsWord)
		own := slices.ContainsFunc(words, namesMetrics) ||
			open[len(open)-1].metrics && !slices.ContainsFunc(words, namesVariables)
		inherited := own
		if own && i == 0 && heading.Level == 1 {
			// A title states a subject, and spans the whole document. "Metrics
			// playbook" heads no metrics, "Customer support KPIs" those right
			// below it, and "Key metrics" all that follow.
			own = namesMetrics(words[len(words)-1])
			inherited = own && len(words) <= 2
		}
		open = append(open, section{heading.Level, inherited})
		if inside := len(sections)%2 == 1; own != inside {
			sections = append(sections, heading.Line)
		}
	}
	return sections
}

// endsWord keeps hyphens, so that a name such as "metrics-server" is one word.
func endsWord(r rune) bool { return r != '-' && !unicode.IsLetter(r) }

func namesMetrics(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "metric", "outcome", "kpi", "metriken", "kennzahlen", "métrica", "métrique":
		return true
	}
	return strings.HasSuffix(word, "指标") || strings.HasSuffix(word, "指標")
}

func namesVariables(word string) bool {
	switch word {
	case "variables", "parameters", "inputs", "levers", "sliders", "variablen":
		return true
	}
	return strings.HasSuffix(word, "变量") || strings.HasSuffix(word, "変数")
}
