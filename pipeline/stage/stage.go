package stage

import "context"

// A Func is a stage's logic. It is called for one document at a time, from
// several goroutines at once. An error or a panic fails that document alone.
type Func func(ctx context.Context, doc *Document) (Patch, error)

// A Stage is one step of the pipeline.
//
// Options is the struct that the stage's `options` in okfwiki.yaml are decoded
// into, by its json tags; an unknown option is refused. Use [NoOptions] for a
// stage that has none.
type Stage[Options any] struct {
	Name string
	// Needs lists the parts of a document that the stage reads.
	Needs Parts
	// NeedsOf, if set, gives them in place of Needs, from the options.
	NeedsOf func(Options) Parts
	// New returns the stage's logic for the given options. An error stops the
	// ingest before any document runs, so say which option is wrong.
	New func(Options) (Func, error)

	// Parallel is how many documents of one call run at once. A stage that waits
	// for a service gains by more than the default of 1.
	Parallel int
	// BatchSize, if above 0, is the most documents that one call carries. The
	// timeout is for a whole call, so a slow stage needs small ones.
	BatchSize int
}

// NoOptions is the options type of a stage that takes none.
type NoOptions struct{}
