// Package pipeline runs documents through stage plugins and returns what they
// propose. It trusts no stage's patch, and writes nothing.
package pipeline

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Pipeline is a sequence of stages, and the importers that feed it. It is safe
// for concurrent use.
type Pipeline struct {
	stages    []*host.Stage
	importers []*host.Importer
	// known has each importer's extensions, if its spec gives them.
	known [][]string
}

// New returns a pipeline of the stages, in order. Of two importers that read an
// extension, the earlier gets its files. It starts no process.
func New(stages []host.Spec, importers ...host.Spec) *Pipeline {
	p := &Pipeline{}
	for _, spec := range importers {
		p.importers, p.known = append(p.importers, host.NewImporter(spec)), append(p.known, spec.Extensions)
	}
	for _, spec := range stages {
		p.stages = append(p.stages, host.NewStage(spec))
	}
	return p
}

// Start starts, in parallel, the stages that are not running. For each that cannot
// start or refuses its options, the error holds an okf.Diagnostic, and the next
// call tries again.
func (p *Pipeline) Start(ctx context.Context) error {
	errs := make([]error, len(p.stages))
	var wg sync.WaitGroup
	for i, s := range p.stages {
		wg.Go(func() { _, errs[i] = s.Start(ctx) })
	}
	wg.Wait()
	return errors.Join(errs...)
}

// Close stops the plugins for good, and waits until their processes are gone.
func (p *Pipeline) Close() {
	var wg sync.WaitGroup
	for _, s := range p.stages {
		wg.Go(s.Close)
	}
	for _, i := range p.importers {
		wg.Go(i.Close)
	}
	wg.Wait()
}

// Importer returns the importer for a file's name, or nil if there is none.
func (p *Pipeline) Importer(ctx context.Context, name string) (*host.Importer, error) {
	for _, importer := range p.importers {
		if reads, err := importer.Reads(ctx, name); reads || err != nil {
			return importer, err
		}
	}
	return nil, nil
}

// Extensions returns all that the importers read. It starts those that must be asked.
func (p *Pipeline) Extensions(ctx context.Context) ([]string, error) {
	all := slices.Concat(p.known...)
	for i, importer := range p.importers {
		if p.known[i] == nil {
			info, err := importer.Start(ctx)
			if err != nil {
				return nil, err
			}
			all = append(all, info.Extensions...)
		}
	}
	return all, nil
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
