package phrase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

var schemas = map[string]func() *schema.Schema{"plant": plant, "shop": shop, "helpdesk": helpdesk, "nature": nature}

// examples gives the lines of a schema's file: an instruction, then " => " and its
// reading, or " ?? " and a part of the question that it must give.
func examples(t testing.TB, name string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

func outcome(instruction string, s *schema.Schema) string {
	spec, question := Read(instruction, s, testNow)
	if question == nil {
		return " => " + describe(spec, s.Table(spec.Table))
	}
	text := " ?? " + question.Text
	for _, option := range question.Options {
		text += " [" + option.Label + "]"
	}
	return text
}

func TestExamples(t *testing.T) {
	for name, build := range schemas {
		s := build()
		for _, line := range examples(t, name) {
			if instruction, want, asks := strings.Cut(line, " ?? "); asks {
				if got := outcome(instruction, s); !strings.HasPrefix(got, " ?? ") || !strings.Contains(got, want) {
					t.Errorf("%s%s\nwant a question with: %s", instruction, got, want)
				}
				continue
			}
			instruction, _, _ := strings.Cut(line, " => ")
			if got := instruction + outcome(instruction, s); got != line {
				t.Errorf("%s", got)
			}
		}
	}
}
