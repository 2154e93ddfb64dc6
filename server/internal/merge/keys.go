package merge

import (
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A slot is one key in the three versions: as last proposed (its shadow), as it
// is now, and as proposed now. A nil version lacks the key.
type slot struct{ base, current, proposed *okf.Value }

func slotOf(key string, base, current, proposed okf.Fields) slot {
	return slot{versionOf(base, key), versionOf(current, key), versionOf(proposed, key)}
}

func versionOf(fields okf.Fields, key string) *okf.Value {
	if value, found := fields.Lookup(key); found {
		return &value
	}
	return nil
}

// mergeFields merges each key, in the node's order and then the proposal's.
func mergeFields(base, current, proposed okf.Fields, resolve func(key string, s slot) *okf.Value) okf.Fields {
	var merged okf.Fields
	for i, field := range slices.Concat(current, proposed) {
		s := slotOf(field.Key, base, current, proposed)
		if i >= len(current) && s.current != nil {
			continue
		}
		if value := resolve(field.Key, s); value != nil {
			merged = append(merged, okf.Field{Key: field.Key, Value: *value})
		}
	}
	return merged
}

// matches reports whether a version is the one that the base is the shadow of.
func (s slot) matches(version *okf.Value, shadowOf func(okf.Value) okf.Value) bool {
	if s.base == nil || version == nil {
		return s.base == version
	}
	return s.base.Equal(shadowOf(*version))
}

// resolve merges a top-level key. overruled is true if a person's value stands
// against a change in the proposal.
func (s slot) resolve() (value *okf.Value, overruled bool) {
	switch {
	case s.current != nil && s.proposed != nil && s.current.Equal(*s.proposed):
		return s.current, false
	case s.matches(s.current, shadow):
		return s.proposed, false
	case s.matches(s.proposed, shadow):
		return s.current, false
	case s.allOfKind(okf.KindList):
		return s.orNone(okf.List(mergeLists(orZero(s.base), orZero(s.current).Items, orZero(s.proposed).Items)...)), false
	case s.allOfKind(okf.KindMap):
		merged := mergeFields(orZero(s.base).Fields, orZero(s.current).Fields, orZero(s.proposed).Fields, func(_ string, entry slot) *okf.Value {
			hash := func(v okf.Value) okf.Value { return okf.Text(v.Hash()) }
			if entry.matches(entry.current, hash) {
				return entry.proposed
			}
			overruled = overruled || !entry.matches(entry.proposed, hash) && !orZero(entry.current).Equal(orZero(entry.proposed))
			return entry.current
		})
		return s.orNone(okf.Map(merged...)), overruled
	}
	return s.current, s.current != s.proposed
}

// resolveEntries merges a list that may have its one entry without brackets.
func (s slot) resolveEntries() *okf.Value {
	if s.matches(s.current, shadow) {
		value, _ := s.resolve()
		return value
	}
	current := orZero(s.current).Entries()
	merged := mergeLists(orZero(s.base), current, orZero(s.proposed).Entries())
	if s.matches(s.proposed, shadow) || slices.EqualFunc(merged, current, okf.Value.Equal) {
		return s.current
	}
	return s.orNone(okf.List(merged...))
}

func orZero(value *okf.Value) okf.Value {
	if value == nil {
		return okf.Value{}
	}
	return *value
}

func (s slot) allOfKind(kind okf.Kind) bool {
	fits := func(v *okf.Value) bool { return v == nil || v.Kind == kind || v.Kind == okf.KindNull }
	return fits(s.current) && fits(s.proposed) && (orZero(s.current).Kind == kind || orZero(s.proposed).Kind == kind)
}

// orNone drops a key that the merge has emptied.
func (s slot) orNone(merged okf.Value) *okf.Value {
	size := func(v okf.Value) int { return len(v.Items) + len(v.Fields) }
	switch {
	case size(merged) > 0:
		return &merged
	case size(orZero(s.current)) == 0 && orZero(s.current).Text == "":
		return s.current
	}
	return nil
}

type hashSet map[string]bool

func shadowSet(shadow okf.Value) hashSet {
	set := hashSet{}
	for _, hash := range shadow.Strings() {
		set[hash] = true
	}
	return set
}

func setOf(entries []okf.Value) hashSet { return shadowSet(shadow(okf.List(entries...))) }

func without(entries []okf.Value, set hashSet) []okf.Value {
	return slices.DeleteFunc(slices.Clone(entries), func(entry okf.Value) bool { return set[entry.Hash()] })
}

// mergeLists puts a newly proposed entry after the one that precedes it in the
// proposal. Recorded rules so stay later than the source's, and win a tie.
func mergeLists(base okf.Value, current, proposed []okf.Value) []okf.Value {
	was, has, wanted := shadowSet(base), setOf(current), setOf(proposed)
	after, previous := map[string][]okf.Value{}, ""
	for _, entry := range proposed {
		if hash := entry.Hash(); has[hash] {
			previous = hash
		} else if !was[hash] {
			after[previous] = append(after[previous], entry)
		}
	}
	merged := after[""]
	for _, entry := range current {
		if hash := entry.Hash(); wanted[hash] || !was[hash] {
			merged = append(append(merged, entry), after[hash]...)
			delete(after, hash)
		}
	}
	return merged
}
