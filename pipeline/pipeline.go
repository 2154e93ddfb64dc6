// Package pipeline runs documents through stage plugins and returns what they
// propose. It trusts no stage's patch, and writes nothing.
package pipeline

import (
	"cmp"
	"context"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Pipeline is a sequence of stages. It is safe for concurrent use.
type Pipeline struct {
	stages []*host.Stage
}

// New returns a pipeline of the stages, in order. It starts no process.
func New(stages []host.Spec) *Pipeline {
	p := &Pipeline{}
	for _, spec := range stages {
		p.stages = append(p.stages, host.NewStage(spec))
	}
	return p
}

// Start starts, in parallel, the stages that are not running. If one cannot
// start or refuses its options, the error is an okf.Diagnostic, and the next
// call tries again.
func (p *Pipeline) Start(ctx context.Context) error {
	errs := make([]error, len(p.stages))
	var wg sync.WaitGroup
	for i, s := range p.stages {
		wg.Go(func() { _, errs[i] = s.Start(ctx) })
	}
	wg.Wait()
	return cmp.Or(errs...)
}

// Close stops the stages for good, and waits until their processes are gone.
func (p *Pipeline) Close() {
	var wg sync.WaitGroup
	for _, s := range p.stages {
		wg.Go(s.Close)
	}
	wg.Wait()
}

// Run returns a proposal for each document, in order, and leaves the documents
// as they are. They must have every part but Opening.
//
// Whatever goes wrong with a document is in its proposal. The error is ctx's,
// [host.ErrClosed], or that of [Pipeline.Start], which Run calls.
func (p *Pipeline) Run(ctx context.Context, docs []stage.Document) ([]Proposal, error) {
	if len(docs) == 0 {
		return nil, nil
	}
	if err := p.Start(ctx); err != nil {
		return nil, err
	}
	drafts := make([]draft, len(docs))
	for i, doc := range docs {
		drafts[i].Document = doc
	}
	for _, s := range p.stages {
		if err := runStage(ctx, s, drafts); err != nil {
			return nil, err
		}
	}
	proposals := make([]Proposal, len(drafts))
	for i := range drafts {
		proposals[i] = drafts[i].finish()
	}
	return proposals, nil
}

// runStage applies one stage to the drafts that have not failed.
func runStage(ctx context.Context, s *host.Stage, drafts []draft) error {
	live := make([]*draft, 0, len(drafts))
	docs := make([]*stage.Document, 0, len(drafts))
	for i := range drafts {
		if d := &drafts[i]; !hasError(d.diagnostics) {
			live, docs = append(live, d), append(docs, &d.Document)
		}
	}
	patches, err := s.Process(ctx, docs)
	if err != nil {
		return err
	}
	for i, patch := range patches {
		live[i].receive(s.Name(), patch)
	}
	return nil
}
