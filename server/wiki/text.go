package wiki

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// text builds the text form of a result.
type text struct{ strings.Builder }

func (t *text) line(format string, arguments ...any) { fmt.Fprintf(t, format+"\n", arguments...) }

// field writes "name: value", unless the value is empty.
func (t *text) field(name, value string) {
	if value != "" {
		t.line("%s: %s", name, value)
	}
}

// bullets writes a list under a title, unless the list is empty. Further lines of
// an item are indented, so that they cannot pass for another.
func bullets[T any](t *text, title string, items []T, describe func(T) string) {
	if len(items) > 0 {
		t.line("\n%s:", title)
	}
	for _, item := range items {
		t.line("- %s", strings.ReplaceAll(describe(item), "\n", "\n  "))
	}
}

func bulletsByName[T any](t *text, title string, items map[string]T, describe func(T) string) {
	bullets(t, title, slices.Sorted(maps.Keys(items)), func(name string) string { return name + ": " + describe(items[name]) })
}

func asIs(s string) string { return s }

func (t *text) more(cursor string) {
	if cursor != "" {
		t.line("\nThis is a part. Call again with cursor %q for more.", cursor)
	}
}
