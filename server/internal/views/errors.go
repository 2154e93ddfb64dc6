package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A SpecError says what is wrong with one key of a spec.
type SpecError struct{ Key, Problem string }

func (e *SpecError) Error() string { return e.Key + ": " + e.Problem }

func wrong(key, format string, arguments ...any) error {
	return &SpecError{key, fmt.Sprintf(format, arguments...)}
}

// notAmong refuses a name, and lists the first of those that would do.
func notAmong[T ~string](key, name, kind string, allowed []T) error {
	const shown = 40
	names := firstNames(allowed, shown)
	if len(names) == 0 {
		return wrong(key, "%.100q is not %s, and there is none", name, kind)
	}
	return wrong(key, "%.100q is not %s; allowed: %s", name, kind, strings.Join(names, ", "))
}

func firstNames[T ~string](all []T, most int) []string {
	names := each(all[:min(most, len(all))], func(name T) string { return okf.Truncate(string(name), maxTextBytes) })
	if len(all) > most {
		names = append(names, fmt.Sprintf("and %d more", len(all)-most))
	}
	return names
}

// checkChoice accepts "" too.
func checkChoice[T ~string](key string, name T, kind string, allowed []T) error {
	if name == "" || slices.Contains(allowed, name) {
		return nil
	}
	return notAmong(key, string(name), kind, allowed)
}
