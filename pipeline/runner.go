package pipeline

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Runner runs importers and stages. A [Pipeline] does so on this machine, and
// package queue on others, with the same results. It is safe for concurrent use.
//
// Whatever goes wrong with a document is in its result. An error ends the ingest.
type Runner interface {
	// Run returns a proposal for each document, in order.
	Run(ctx context.Context, docs []stage.Document) ([]Proposal, error)
	// Reads reports whether an importer takes files with this name.
	Reads(ctx context.Context, name string) (bool, error)
	// Import converts a file that an importer takes.
	Import(ctx context.Context, name, content string) (stage.Import, error)
	// Width is how many calls at once keep it busy, at least 1. It may change.
	Width() int
	Close()
}

// Reads implements [Runner].
func (p *Pipeline) Reads(ctx context.Context, name string) (bool, error) {
	importer, err := p.Importer(ctx, name)
	return importer != nil && err == nil, err
}

// Import implements [Runner].
func (p *Pipeline) Import(ctx context.Context, name, content string) (stage.Import, error) {
	importer, err := p.Importer(ctx, name)
	if err != nil {
		return stage.Import{}, err
	} else if importer == nil {
		return stage.Import{}, fmt.Errorf("no importer reads %s", name)
	}
	return importer.Import(ctx, name, strings.NewReader(content), int64(len(content)))
}

// Width implements [Runner].
func (p *Pipeline) Width() int { return runtime.GOMAXPROCS(0) }
