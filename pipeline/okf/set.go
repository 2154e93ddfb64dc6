package okf

import "slices"

// A Set finds values by [Value.Equal] in constant time.
type Set map[uint64][]Value

// NewSet returns a set of the values.
func NewSet(values ...Value) Set {
	set := make(Set, len(values))
	set.Add(values...)
	return set
}

// Add puts values into the set.
func (s Set) Add(values ...Value) {
	for _, value := range values {
		sum := value.sum()
		s[sum] = append(s[sum], value)
	}
}

// Has reports whether the set holds a value.
func (s Set) Has(value Value) bool { return slices.ContainsFunc(s[value.sum()], value.Equal) }

// Union returns the first values, then those of the others that are not among them.
func Union(first, others []Value) []Value {
	return slices.Concat(first, slices.DeleteFunc(slices.Clone(others), NewSet(first...).Has))
}
