package library

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"Don’t Make Me Think!": "dont-make-me-think", "深度 工作": "深度-工作", "Мастер и Маргарита": "мастер-и-маргарита", "../a\nb": "a-b", "?!": "",
	} {
		if got := Slug(title); got != want {
			t.Errorf("Slug(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestTemplateQuotesItsValues(t *testing.T) {
	source := Source{Title: "A: \"b\" #c\n---\nid: x", Author: "{{title}}, [Jr]"}
	note, err := source.Note("---\ntitle: \"{{title}}\"\nby: [{{ Author }}]\nday: {{date}} # kept\n---\n# {{title}}\n", noon)
	if err != nil {
		t.Fatal(err)
	}
	fields := okf.Parse(note).Frontmatter
	got := []string{fields.Text("title"), fields.Text("by"), fields.Text("day"), fields.Text("id")}
	if diff := cmp.Diff([]string{`A: "b" #c --- id: x`, source.Author, "2026-03-04", ""}, got); diff != "" || !strings.Contains(note, "# kept") {
		t.Errorf("%s\nin %s", diff, note)
	}
}

// Whatever is written, each addition is read back as one annotation, with its anchor.
func FuzzAnnotations(f *testing.F) {
	for _, text := range []string{"plain", "# a\n\n## b\nc", "a\n===\nb\n---", "```\nopen", "<!-- open", "a --> b", "> q\n\n> r", "a\r\n## b", "a\r## b", "=\n-", "<!-- anchor: x -->"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if okf.OneLine(text) == "" || trimmed(text) == "" || !utf8.ValidString(text) {
			t.Skip()
		}
		note, daily := "# Book\n", ""
		for range 2 {
			note = Quote{Source: Source{text, text}, Text: text, Why: text, Location: text, Anchor: text, Links: []string{text}}.AddTo(note)
			note = ReadingNote{text, text, text, text}.AddTo(note, noon)
			daily = AddThought(daily, text+"\n[[book]]", text, noon)
		}
		for _, found := range [][]Annotation{QuotesIn("", note), ReadingNotesIn("", note), ThoughtsWith(LinkTo("book"), "", daily)} {
			if len(found) != 2 || found[0].Anchor != okf.OneLine(text) {
				t.Fatalf("found %q in\n%s\n%s", found, note, daily)
			}
		}
	})
}

// The needles and the sieve must never hide a line that the expression matches.
func FuzzPattern(f *testing.F) {
	for _, query := range []string{"deep", "(?i)KELVIN", "(?i)ſ", "a|work$", "^(x|y)+z?", "(?i:de)ep|Σ", `\d+ w`, `[a-z]{2}\s[0-9]{2}`, `k\s+D`, "(de|DE)(ep|x)+ .", `[^\x00-\x{10FFFF}]`, "\uFFFD"} {
		f.Add(query, "deep work\nDEep \u212Aelvin\ny 12 was\nς \xff")
	}
	f.Fuzz(func(t *testing.T, query, text string) {
		pattern, err := CompilePattern(query)
		if err != nil {
			t.Skip()
		}
		plain := &Pattern{expression: regexp.MustCompile(query)}
		numbers := func(p *Pattern) (all []int) {
			for number := range p.Lines(text) {
				all = append(all, number)
			}
			return all
		}
		if diff := cmp.Diff(numbers(plain), numbers(pattern)); diff != "" {
			t.Error(diff)
		}
		if numbers(plain) != nil && !pattern.MayMatch(GistOf(text)) {
			t.Error("the gist rules out a text that matches")
		}
	})
}

func TestAGistRulesOutMostTexts(t *testing.T) {
	for _, query := range []string{"zeppelin", "(?i)ZEPPELIN|giraffe", `\w+ing zeppelin`} {
		pattern, _ := CompilePattern(query)
		passed := 0
		for i := range 100 {
			if pattern.MayMatch(GistOf(strings.Repeat(fmt.Sprintf("Note %d is about %x and deep work.\n", i, i*7919), 1+i))) {
				passed++
			}
		}
		if passed > 5 {
			t.Errorf("%d of 100 texts pass for %s", passed, query)
		}
	}
}
