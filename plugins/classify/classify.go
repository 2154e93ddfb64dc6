// Package classify is the stage that fills `type` and `subtype`: by an
// organization's rules, by a learned model, or by the cues in taxonomy.yaml.
package classify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/classify/learn"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

// Options are the stage's settings in okfwiki.yaml.
type Options struct {
	Default string         `json:"default,omitempty" jsonschema:"The type of a document that nothing else settles. It may be any name, and is the first type if left out"`
	Types   taxonomy.Types `json:"types,omitempty" jsonschema:"Your own types, each with its description and rules. The top-level types key of okfwiki.yaml, if left out"`
	Model   string         `json:"model,omitempty" jsonschema:"The text of the classifier.json that okfwiki train writes. The host fills it in"`
}

// TrainedOn is among the reasons for a learned type if the document was an example.
const TrainedOn = "this document is one that the classifier was trained on"

// defaultConfidence is that of the default type among configured ones.
const defaultConfidence = 0.1

// Stage returns the classify stage.
func Stage() stage.Stage[Options] {
	return stage.Stage[Options]{
		Name: "classify",
		NeedsOf: func(options Options) stage.Parts {
			if len(options.Types) == 0 && options.Model == "" {
				return stage.Frontmatter | stage.Opening | stage.Headings
			}
			return stage.Frontmatter | stage.Opening | stage.Headings | stage.Body
		},
		New: newClassifier,
	}
}

type classifier struct {
	// types are the configured ones, and have rules. Without any, cues decide.
	types    taxonomy.Types
	rules    rules
	cues     *cues
	model    *learn.Model // nil if none was trained
	fallback string
}

func newClassifier(options Options) (run stage.Func, err error) {
	c := classifier{types: options.Types, fallback: strings.TrimSpace(options.Default)}
	if len(c.types) > 0 {
		c.fallback = cmp.Or(c.fallback, c.types[0].Name)
		c.rules, err = compileRules(c.types, "type")
	} else if c.cues, err = parseCues(defaultCues); err == nil {
		c.fallback = cmp.Or(c.fallback, c.cues.types[0].name)
	}
	if err == nil && options.Model != "" {
		c.model, err = learn.Parse(options.Model)
	}
	return c.classify, err
}

func (c classifier) classify(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	var patch stage.Patch
	subject := &subject{Document: doc}
	names := doc.Frontmatter.Get(okf.KeyType).Strings()
	if hasType := doc.Frontmatter.Has(okf.KeyType); !hasType || !c.allows(names...) {
		guess := c.guess(subject)
		if hasType {
			patch.Reasons = []string{fmt.Sprintf("its type, %.60q, is not in `types`", strings.Join(names, ", "))}
		}
		patch.Set, patch.Confidence = patch.Set.With(okf.KeyType, okf.Text(guess.Type)), guess.Confidence
		patch.Reasons, names = append(patch.Reasons, guess.Reasons...), []string{guess.Type}
	}
	if !doc.Frontmatter.Has(okf.KeySubtype) {
		if subtype, found := c.guessSubtype(subject, names); found {
			patch.Set, patch.Reasons = patch.Set.With(okf.KeySubtype, okf.Text(subtype.Type)), append(patch.Reasons, subtype.Reasons...)
		}
	}
	return patch, nil
}

// allows reports whether any of the names may be a document's type.
func (c classifier) allows(names ...string) bool {
	return len(c.types) == 0 || slices.ContainsFunc(names, func(name string) bool {
		_, found := c.types.Find(name)
		return found || strings.EqualFold(name, c.fallback)
	})
}

func (c classifier) guess(s *subject) learn.Guess {
	if guess, found := c.rules.match(s); found {
		return guess
	}
	reason := "no rule matches"
	if c.model != nil {
		guess, found := c.model.Guess(s.Document)
		if found && c.allows(guess.Type) {
			return c.adopt(guess, s.Document)
		}
		if found {
			reason += fmt.Sprintf(", and the learned type, %q, is not in `types`", guess.Type)
		}
	}
	if c.cues != nil {
		return c.cues.guess(s, c.fallback)
	}
	return learn.Guess{Type: c.fallback, Confidence: defaultConfidence, Reasons: []string{reason + ", so it has the default type"}}
}

// adopt spells a learned type as `types` does.
func (c classifier) adopt(guess learn.Guess, doc *stage.Document) learn.Guess {
	if configured, found := c.types.Find(guess.Type); found {
		guess.Type = configured.Name
	}
	if c.model.TrainedOn(doc) {
		guess.Reasons = append(guess.Reasons, TrainedOn)
	}
	return guess
}

// guessSubtype chooses among the subtypes of the first named type that has any.
func (c classifier) guessSubtype(s *subject, names []string) (learn.Guess, bool) {
	for _, name := range names {
		if c.cues != nil {
			if subtypes := c.cues.subtypesOf(name); len(subtypes) > 0 {
				return learn.Guess{Type: best(subtypes, c.cues.scoresOf(s)).name}, true
			}
		} else if subtypes := c.rules.subtypesOf(name); len(subtypes) > 0 {
			return subtypes.match(s)
		}
	}
	return learn.Guess{}, false
}

// A subject is a document, with what has been worked out about it so far.
type subject struct {
	*stage.Document
	cues   []*phrase // the built-in ones that it has
	scores []float64 // of those
	folded [ruleKinds]*string
}
