package pipeline

import (
	"hash/maphash"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A valueSet finds values by [okf.Value.Equal] in constant time.
type valueSet map[uint64][]okf.Value

func (s valueSet) add(values ...okf.Value) {
	for _, value := range values {
		key := hash(value)
		s[key] = append(s[key], value)
	}
}

func (s valueSet) has(value okf.Value) bool {
	return slices.ContainsFunc(s[hash(value)], value.Equal)
}

var seed = maphash.MakeSeed()

// hash is the same for equal values, so a map's order does not count.
func hash(value okf.Value) uint64 {
	sum := maphash.String(seed, value.Text)
	for _, item := range value.Items {
		sum = maphash.Comparable(seed, [2]uint64{sum, hash(item)})
	}
	for _, field := range value.Fields {
		sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, field.Key), hash(field.Value)})
	}
	return sum
}
