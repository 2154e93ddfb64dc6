package classify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/plugins/classify/learn"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

// A ruleKind is a key of a type in okfwiki.yaml. An earlier kind beats a later.
type ruleKind int

const (
	byFrontmatter ruleKind = iota
	byPath
	byTitle
	byHeadings
	byWords
	ruleKinds
)

var kinds = [ruleKinds]struct {
	key        string
	confidence float64
}{{"frontmatter", 0.99}, {"path", 0.99}, {"title", 0.9}, {"headings", 0.8}, {"words", 0.7}}

// tieConfidence is below [learn.Doubt], so that a person is asked.
const tieConfidence = 0.5

// rules are those of the types, or of one type's subtypes, in the order written.
type rules []rule

type rule struct {
	noun, name string
	tests      [ruleKinds][]test
	subtypes   rules
}

// A test is one entry of a rule.
type test struct {
	text   string
	passes func(*subject) bool
}

func compileRules(types taxonomy.Types, noun string) (rules, error) {
	compiled := make(rules, len(types))
	for i, t := range types {
		compiled[i] = rule{noun: noun, name: t.Name}
		if err := compiled[i].compile(t); err != nil {
			return nil, fmt.Errorf("%s %q: %w", noun, t.Name, err)
		}
	}
	return compiled, nil
}

func (r *rule) compile(t taxonomy.Type) (err error) {
	for _, property := range t.Frontmatter {
		r.tests[byFrontmatter] = append(r.tests[byFrontmatter], propertyTest(property))
	}
	if len(t.Path) > 0 {
		if r.tests[byPath], err = pathTests(t.Path); err != nil {
			return fmt.Errorf("path: %w", err)
		}
	}
	for i, phrases := range [][]string{t.Title, t.Headings, t.Words} {
		kind := byTitle + ruleKind(i)
		for _, phrase := range phrases {
			folded := foldWords(phrase)
			if folded == " " {
				return fmt.Errorf("%s: %q has no letter or digit to look for", kinds[kind].key, phrase)
			}
			r.tests[kind] = append(r.tests[kind], test{phrase, func(s *subject) bool { return strings.Contains(s.words(kind), folded) }})
		}
	}
	r.subtypes, err = compileRules(t.Subtypes, "subtype")
	return err
}

func propertyTest(want taxonomy.Property) test {
	text := strings.TrimSuffix(want.Key+": "+strings.Join(want.Values, ", "), ": ")
	return test{text, func(s *subject) bool {
		return slices.ContainsFunc(s.Frontmatter, func(field okf.Field) bool {
			if !strings.EqualFold(field.Key, want.Key) || !s.Frontmatter.Has(field.Key) {
				return false
			}
			return len(want.Values) == 0 || slices.ContainsFunc(field.Value.Strings(), func(value string) bool {
				return slices.ContainsFunc(want.Values, func(wanted string) bool { return okf.Fold(wanted) == okf.Fold(value) })
			})
		})
	}}
}

// pathTests makes one test of all the patterns, since one may negate another.
func pathTests(patterns []string) ([]test, error) {
	matcher := gitignore.New("")
	for _, pattern := range patterns {
		// People write a source's path with and without raw/.
		pattern = okf.Fold(pattern)
		if rest, found := strings.CutPrefix(pattern, "raw/"); found {
			pattern = "/" + rest
		}
		matcher.AddPatterns([]byte(pattern), "")
	}
	if faults := matcher.Errors(); len(faults) > 0 {
		return nil, fmt.Errorf("%q is not a pattern: %s", faults[0].Pattern, faults[0].Message)
	}
	return []test{{strings.Join(patterns, ", "), func(s *subject) bool {
		return matcher.MatchPath(strings.TrimPrefix(okf.Fold(s.Path), "raw/"), false)
	}}}, nil
}

// match takes the first kind of rule that any type passes. The type that passes
// most of that kind wins, or else the first written.
func (r rules) match(s *subject) (learn.Guess, bool) {
	for kind := range ruleKinds {
		var guess learn.Guess
		most := 0
		for _, candidate := range r {
			switch passed := candidate.passed(kind, s); {
			case len(passed) > most:
				most, guess = len(passed), learn.Guess{Type: candidate.name, Confidence: kinds[kind].confidence, Reasons: []string{
					fmt.Sprintf("%s %s: the `%s` rule matches %s", candidate.noun, candidate.name, kinds[kind].key, strings.Join(passed[:min(len(passed), 5)], ", ")),
				}}
			case len(passed) == most && most > 0 && guess.Confidence != tieConfidence:
				guess.Confidence, guess.Reasons = tieConfidence, append(guess.Reasons, candidate.name+" matches as well, but is written later")
			}
		}
		if most > 0 {
			return guess, true
		}
	}
	return learn.Guess{}, false
}

func (r *rule) passed(kind ruleKind, s *subject) (texts []string) {
	for _, t := range r.tests[kind] {
		if t.passes(s) {
			texts = append(texts, fmt.Sprintf("%.80q", t.text))
		}
	}
	return texts
}

func (r rules) subtypesOf(name string) rules {
	for i := range r {
		if strings.EqualFold(r[i].name, name) {
			return r[i].subtypes
		}
	}
	return nil
}

// words returns the text that a kind of rule looks in, as foldWords leaves it.
func (s *subject) words(kind ruleKind) string {
	if s.folded[kind] == nil {
		var text strings.Builder
		if kind == byHeadings {
			for _, heading := range s.Outline.Headings {
				text.WriteString(foldWords(heading.Text))
			}
		} else if text.WriteString(foldWords(s.Title)); kind == byWords {
			text.WriteString(foldWords(s.Body))
		}
		s.folded[kind] = new(text.String())
	}
	return *s.folded[kind]
}
