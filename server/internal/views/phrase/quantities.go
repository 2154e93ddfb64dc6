package phrase

import (
	_ "embed"
	"strings"
)

//go:embed quantities.txt
var quantitiesText string

// quantities returns the words on one line of quantities.txt.
func quantities(name string) string {
	_, rest, _ := strings.Cut(quantitiesText, "\n"+name+": ")
	words, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(words)
}
