package pipeline

import (
	"context"
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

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
	drafts := make([]*draft, len(docs))
	for i, doc := range docs {
		drafts[i] = &draft{Document: doc, steps: make([]Step, 0, len(p.stages))}
	}
	if err := asker(p.ask).runUpTo(ctx, len(p.stages), drafts); err != nil {
		return nil, err
	}
	proposals := make([]Proposal, len(drafts))
	for i, d := range drafts {
		proposals[i] = d.finish()
	}
	return proposals, nil
}

// An asker returns what the stage at a position says of each draft.
type asker func(ctx context.Context, position int, drafts []*draft) ([]Step, error)

func (p *Pipeline) ask(ctx context.Context, position int, drafts []*draft) ([]Step, error) {
	docs := make([]*stage.Document, len(drafts))
	for i, d := range drafts {
		docs[i] = &d.Document
	}
	s, started := p.stages[position], time.Now()
	patches, err := s.Process(ctx, docs)
	share := time.Since(started) / time.Duration(len(docs))
	steps := make([]Step, len(patches))
	for i, patch := range patches {
		steps[i] = Step{Stage: s.Name(), Patch: patch, Took: share, position: position}
	}
	return steps, err
}

// runUpTo runs the drafts through the stages before a position.
func (ask asker) runUpTo(ctx context.Context, end int, drafts []*draft) error {
	for position := range end {
		live := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.isDoneWith(position) })
		if len(live) == 0 {
			continue
		}
		if err := ask.runStage(ctx, position, live); err != nil {
			return err
		}
	}
	return nil
}

func (ask asker) runStage(ctx context.Context, position int, drafts []*draft) error {
	steps, err := ask(ctx, position, drafts)
	if err != nil {
		return err
	}
	var redacted []*draft
	var redactions []Step
	for i, d := range drafts {
		if d.receive(steps[i]); steps[i].Patch.Redacted && !d.stopped {
			d.rewind()
			redacted, redactions = append(redacted, d), append(redactions, d.steps[len(d.steps)-1])
		}
	}
	err = ask.runUpTo(ctx, position, redacted)
	// An earlier stage may have set again a key that this one took out.
	for i, d := range redacted {
		d.applyKeys(redactions[i].Stage, redactions[i].Patch)
	}
	return err
}
