package phrase

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

//go:embed quantities.txt
var quantitiesText string

// quantities returns the words on one line of quantities.txt.
func quantities(name string) string {
	_, rest, _ := strings.Cut(quantitiesText, "\n"+name+": ")
	words, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(words)
}

// IsHolding reports whether a measure's name speaks of what is held at one moment, as "units in stock" does.
func IsHolding(field *schema.Field) bool { return hasWord(field, quantities("holdings")) }

// IsAmount reports whether a measure's name speaks of something that adds up: "revenue", or
// a number of things such as "visits". A column that is called just "value" goes by its table's name.
func IsAmount(table *schema.Table, field *schema.Field) bool {
	if naming.Has(field.Label, quantities("each")) {
		return false
	}
	if field.Name == "value" && slices.ContainsFunc(tokenize(table.Called()), func(t token) bool {
		return naming.Among(t.stem, quantities("amounts")) || naming.Among(t.word, quantities("sums"))
	}) {
		return true
	}
	return hasWord(field, quantities("amounts")) || slices.ContainsFunc(tokenize(field.Called()), func(t token) bool {
		return isPlural([]token{t}) && !naming.Among(t.stem, quantities("units"))
	})
}
