package learn

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

const (
	// MinExamples leaves a type two documents to learn from when one is held out.
	MinExamples = 3
	maxTypes    = 100
)

// labels are the types to learn. Letter case does not tell two apart.
type labels struct {
	names   []string
	index   map[string]int // by key
	leftOut map[string]int
}

func keyOf(name string) string { return okf.Fold(strings.TrimSpace(name)) }

func chooseLabels(docs []stage.Document) (labels, error) {
	counts, spellings := map[string]int{}, map[string]map[string]int{}
	for i := range docs {
		for _, name := range docs[i].Frontmatter.Get(okf.KeyType).Strings() {
			if key := keyOf(name); key != "" {
				if counts[key]++; counts[key] == 1 {
					spellings[key] = map[string]int{}
				}
				spellings[key][strings.TrimSpace(name)]++
			}
		}
	}
	l := labels{index: map[string]int{}, leftOut: map[string]int{}}
	all := map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		name := byCount(spellings[key])[0]
		if all[name] = counts[key]; counts[key] < MinExamples {
			l.leftOut[name] = counts[key]
		} else {
			l.index[key], l.names = len(l.names), append(l.names, name)
		}
	}
	switch {
	case len(l.names) < 2:
		return l, fmt.Errorf("too few examples: training needs two types with %d or more each, and found %s", MinExamples, Tally(all))
	case len(l.names) > maxTypes:
		return l, fmt.Errorf("the examples have %d types, and the limit is %d; merge some of them", len(l.names), maxTypes)
	}
	return l, nil
}

func (l labels) indexes(names []string) (indexes []int) {
	for _, name := range names {
		if k, found := l.index[keyOf(name)]; found {
			indexes = append(indexes, k)
		}
	}
	return indexes
}

// byCount returns the names, the most frequent first.
func byCount(counts map[string]int) []string {
	names := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	return names
}

// Tally lists the most frequent names with their counts, as in "policy (2), memo (1)".
func Tally(counts map[string]int) string {
	const shown = 10
	if len(counts) == 0 {
		return "none"
	}
	var texts []string
	for _, name := range byCount(counts)[:min(len(counts), shown)] {
		texts = append(texts, fmt.Sprintf("%.60s (%d)", name, counts[name]))
	}
	if len(counts) > shown {
		texts = append(texts, fmt.Sprintf("and %d more", len(counts)-shown))
	}
	return strings.Join(texts, ", ")
}
