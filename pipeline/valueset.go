package pipeline

import (
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A valueSet finds values by [okf.Value.Equal] in constant time.
type valueSet map[string][]okf.Value

func (s valueSet) add(values ...okf.Value) {
	for _, value := range values {
		hash := value.Hash()
		s[hash] = append(s[hash], value)
	}
}

func (s valueSet) has(value okf.Value) bool {
	return slices.ContainsFunc(s[value.Hash()], value.Equal)
}
