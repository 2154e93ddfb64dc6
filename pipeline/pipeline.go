// Package pipeline runs documents through stage plugins and returns what they
// propose. It trusts no stage's patch, and writes nothing.
package pipeline

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/host"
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
