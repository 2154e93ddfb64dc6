// Package classify is the stage that fills `type` and `subtype`, by the weighted
// cues of the taxonomy in taxonomy.yaml.
package classify

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// Options are the stage's settings in okfwiki.yaml.
type Options struct {
	// Default is the type of a document in which nothing scores. It need not be
	// in the taxonomy, and is the taxonomy's first type if left out.
	Default string `json:"default,omitempty"`
}

// Stage returns the classify stage.
func Stage() stage.Stage[Options] {
	return stage.Stage[Options]{
		Name:  "classify",
		Needs: stage.Frontmatter | stage.Opening | stage.Headings,
		New: func(options Options) (stage.Func, error) {
			t, err := parseTaxonomy(defaultTaxonomy)
			if err != nil {
				return nil, err
			}
			return classifier{t, cmp.Or(strings.TrimSpace(options.Default), t.types[0].name)}.classify, nil
		},
	}
}

type classifier struct {
	*taxonomy
	fallback string
}

func (c classifier) classify(_ context.Context, doc *stage.Document) (stage.Patch, error) {
	var patch stage.Patch
	var scores []float64
	typeNames := doc.Frontmatter.Get(okf.KeyType).Strings()
	if !doc.Frontmatter.Has(okf.KeyType) {
		scores = c.score(doc)
		name, confidence := c.guess(scores)
		patch.Set, patch.Confidence = patch.Set.With(okf.KeyType, okf.Text(name)), confidence
		typeNames = []string{name}
	}
	if subtypes := c.subtypesOf(typeNames); len(subtypes) > 0 && !doc.Frontmatter.Has(okf.KeySubtype) {
		if scores == nil {
			scores = c.score(doc)
		}
		patch.Set = patch.Set.With(okf.KeySubtype, okf.Text(best(subtypes, scores).name))
	}
	return patch, nil
}

// guess returns the best type, and its share of all types' scores. Each score is
// first raised by the minimum, so that thin evidence gives a low share.
func (c classifier) guess(scores []float64) (name string, confidence float64) {
	winner := best(c.types, scores)
	name, share := winner.name, 1/float64(len(c.types))
	if top := scores[winner.index]; top < c.minimum {
		name = c.fallback
	} else {
		total := 0.0
		for _, class := range c.types {
			total += scores[class.index] + c.minimum
		}
		share = (top + c.minimum) / total
	}
	return name, math.Round(share*100) / 100
}

// best returns the class with the highest score, or the first of equals.
func best(classes []class, scores []float64) class {
	winner := classes[0]
	for _, class := range classes[1:] {
		if scores[class.index] > scores[winner.index] {
			winner = class
		}
	}
	return winner
}
