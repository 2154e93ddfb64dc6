package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/host"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A task is closed when it reaches either limit, so that an archive's many
// documents are spread too.
const (
	taskDocuments = 64
	taskBytes     = 2 << 20
)

// A Plan is what a coordinator knows of the pipeline that it has others run.
type Plan struct {
	Pipeline Description
	// Stages has their names, in order.
	Stages []string
	// Extensions are all that the importers read, or nil if only a worker can tell.
	Extensions []string
}

// A Coordinator is a [pipeline.Runner] for one run. It starts no plugin, and checks
// a worker's result as the host checks a plugin's.
type Coordinator struct {
	*link
	Plan
	run, pipelineID string
	roll            roll
	ledger          ledger
	stock           atomic.Pointer[stock]
	stop            context.CancelFunc
	watching        sync.WaitGroup
}

// Open begins a run. It needs the server, but no worker yet.
func Open(ctx context.Context, settings Settings, plan Plan) (*Coordinator, error) {
	l, err := connect(ctx, settings, "ingest")
	if err != nil {
		return nil, err
	}
	plan.Pipeline = plan.Pipeline.withProtocol()
	c := &Coordinator{link: l, Plan: plan, run: rand.Text(), pipelineID: plan.Pipeline.ID()}
	c.roll.arrived = make(chan struct{})
	c.sweep(ctx)
	greetings := l.conn.NewInbox()
	_, reportsErr := l.conn.Subscribe(l.runSubject(c.run), c.ledger.receive)
	_, greetingsErr := l.conn.Subscribe(greetings, c.greet)
	if err := errors.Join(reportsErr, greetingsErr, c.prepare(ctx, c.pipelineID, c.run)); err != nil {
		l.conn.Close()
		return nil, fmt.Errorf("cannot set up the queue on %s: %w", l.shown, err)
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.watching.Go(func() { c.callWorkers(ctx, greetings) })
	c.watching.Go(func() { c.audit(ctx) })
	return c, nil
}

// Close ends the run, and takes its documents off the server.
func (c *Coordinator) Close() {
	c.stop()
	c.watching.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), min(c.Wait, replyTimeout))
	defer cancel()
	err := c.remove(ctx, c.run)
	for err != nil && pause(ctx, retryPause) {
		err = c.remove(ctx, c.run)
	}
	if err != nil {
		c.tell("Documents may be left on %s. The next run removes them, or else the server does within an hour.", c.shown)
	}
	c.conn.Close()
}

// Reads implements [pipeline.Runner].
func (c *Coordinator) Reads(ctx context.Context, name string) (bool, error) {
	extensions := c.Extensions
	if extensions == nil {
		if err := c.awaitWorker(ctx); err != nil {
			return false, err
		}
		extensions = c.roll.extensions
	}
	return host.HasExtension(name, extensions), nil
}

// Import implements [pipeline.Runner].
func (c *Coordinator) Import(ctx context.Context, name, content string) (stage.Import, error) {
	result, err := c.perform(ctx, task{File: name}, content, documentTrials)
	if errors.Is(err, errDeadly) {
		return stage.Import{Diagnostics: deadly(name)}, nil
	} else if err != nil {
		return stage.Import{}, err
	}
	imported, err := vetImport(name, result)
	if err != nil {
		imported = stage.Import{Diagnostics: unusable(name, err)}
	}
	return imported, nil
}

// Run implements [pipeline.Runner].
func (c *Coordinator) Run(ctx context.Context, docs []stage.Document) ([]pipeline.Proposal, error) {
	proposals := make([]pipeline.Proposal, len(docs))
	return proposals, c.spread(ctx, docs, proposals, false)
}

// spread makes tasks of the documents. A suspect has its task and worker to itself.
func (c *Coordinator) spread(ctx context.Context, docs []stage.Document, proposals []pipeline.Proposal, suspects bool) error {
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.SetLimit(c.Width() + 1)
	for len(docs) > 0 {
		count := 1
		for size := len(docs[0].Body); !suspects && count < min(len(docs), taskDocuments) && size < taskBytes; count++ {
			size += len(docs[count].Body)
		}
		batch, results := docs[:count], proposals[:count]
		docs, proposals = docs[count:], proposals[count:]
		tasks.Go(func() error { return c.runBatch(ctx, batch, results, suspects) })
	}
	return tasks.Wait()
}

func (c *Coordinator) runBatch(ctx context.Context, docs []stage.Document, proposals []pipeline.Proposal, alone bool) error {
	sent := slices.Clone(docs)
	for i := range sent {
		sent[i].Outline = okf.Outline{} // a worker has more time to parse than this has to send
	}
	trials := batchTrials
	if len(docs) == 1 {
		trials = documentTrials
	}
	result, err := c.perform(ctx, task{Alone: alone}, encode(sent), trials)
	switch {
	case errors.Is(err, errDeadly) && len(docs) > 1:
		return c.spread(ctx, docs, proposals, true)
	case errors.Is(err, errDeadly):
		proposals[0].Diagnostics = deadly(docs[0].Path)
	case err != nil:
		return err
	default:
		copy(proposals, vetAnswers(ctx, docs, c.Stages, result))
	}
	return nil
}

func deadly(path string) []okf.Diagnostic {
	return []okf.Diagnostic{{
		Severity: okf.SeverityError, Code: "worker-lost", Path: path,
		Message: fmt.Sprintf("%d workers in turn died or fell silent while they had only this document", documentTrials),
		Remedy:  "see whether they ran out of memory, and ingest it again",
	}}
}
