// Package model is the optional stage that asks a language model, through
// Anthropic's API, for the type of each document that is still in doubt.
package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/modelapi"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/taxonomy"
)

const (
	// patience is the most that one document waits, in line and for retries.
	patience = 4 * time.Minute
	// Timeout is what the host should allow a call. The documents of a call all
	// start at once, so each gives up, with its own cause, before the host does.
	Timeout   = patience + time.Minute
	batchSize = 4
)

// Stage returns the model stage.
func Stage() stage.Stage[Options] {
	return stage.Stage[Options]{
		Name:      "model",
		Needs:     stage.Frontmatter | stage.Opening | stage.Headings,
		BatchSize: batchSize,
		Parallel:  batchSize,
		New: func(options Options) (stage.Func, error) {
			c, err := newClassifier(options)
			if err != nil {
				return nil, err
			}
			return c.classify, nil
		},
	}
}

type classifier struct {
	types taxonomy.Types
	below float64
	cache *cache
}

func newClassifier(options Options) (*classifier, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	env := modelapi.FromEnvironment()
	if err := env.Check(); err != nil {
		return nil, fmt.Errorf("%w; or take the model stage out of okfwiki.yaml", err)
	}
	service := newService(env, options.Types, int(*options.Requests))
	return &classifier{types: options.Types, below: float64(*options.Below), cache: &cache{dir: os.Getenv(cacheVariable), service: service}}, nil
}

func (c *classifier) classify(ctx context.Context, doc *stage.Document) (stage.Patch, error) {
	if doubtful := doc.Confidence > 0 && doc.Confidence < c.below; doc.Frontmatter.Has(okf.KeyType) && !doubtful {
		return stage.Patch{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	v, err := c.cache.verdict(ctx, excerpt(doc))
	if errors.Is(err, errDeclined) {
		// It would decline again, so a failure would keep the document out for good.
		return stage.Patch{Diagnostics: []okf.Diagnostic{{
			Severity: okf.SeverityWarning, Code: "model-declined", Message: err.Error(), Remedy: "Set the node's type yourself.",
		}}}, nil
	}
	if err != nil {
		return stage.Patch{}, err
	}
	return c.patch(doc.Frontmatter, v), nil
}

func (c *classifier) patch(frontmatter okf.Fields, v verdict) stage.Patch {
	patch := stage.Patch{
		Set: okf.Fields{}.With(okf.KeyType, okf.Text(v.Type)),
		// The contract reads both 0 and 1 as certain, which a model's word is not.
		Confidence: min(max(v.Confidence, 0.01), 0.99),
		Reasons:    []string{c.cache.service.env.Model + ": " + v.Reason},
	}
	switch stale := c.hasStaleSubtype(frontmatter, v.Type); {
	case v.Subtype != "" && (stale || !frontmatter.Has(okf.KeySubtype)):
		patch.Set = patch.Set.With(okf.KeySubtype, okf.Text(v.Subtype))
	case stale:
		patch.Remove = []string{okf.KeySubtype}
	}
	return patch
}

// hasStaleSubtype reports whether the subtype belongs to a type that is being
// replaced. Any other is the source's own, or still fits.
func (c *classifier) hasStaleSubtype(frontmatter okf.Fields, newType string) bool {
	old, _ := c.types.Find(frontmatter.Text(okf.KeyType))
	_, belongs := old.Subtypes.Find(frontmatter.Text(okf.KeySubtype))
	return belongs && old.Name != newType
}
