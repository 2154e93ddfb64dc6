package ingest

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	// Beyond 64 documents a call gains little speed and doubles in memory.
	batchDocuments = 64
	batchBytes     = 2 << 20
	// Batches that are ready when a commit ends share the next one, and its syncs.
	batchesAhead = 8
)

// A batch is prepared on any core, and committed in its turn, so that the same
// sources always get the same names.
type batch struct {
	files []store.Info
	jobs  []*job
	err   error
	ready chan struct{}
}

func (r *run) process(ctx context.Context, pending []store.Info) error {
	ctx, cancel := context.WithCancel(ctx)
	queue := make(chan *batch, batchesAhead)
	go r.dispatch(ctx, pending, queue)
	defer func() {
		cancel()
		for range queue { // it is closed when the last worker is done
		}
	}()
	progress := func() {
		if r.Progress != nil && len(pending) > 0 {
			r.Progress(len(pending)-r.report.Remaining, len(pending))
		}
	}
	var waiting []*batch
	for r.report.Remaining > 0 {
		progress()
		// Take every batch that is queued, and wait for one only if there is none.
		for len(waiting) == 0 || len(waiting) < batchesAhead && len(queue) > 0 {
			b, more := <-queue
			if !more {
				return context.Cause(ctx)
			}
			waiting = append(waiting, b)
		}
		<-waiting[0].ready
		count := 1
		for count < len(waiting) && waiting[count].isReady() {
			count++
		}
		if err := r.finish(ctx, waiting[:count]); err != nil {
			return err
		}
		waiting = slices.Delete(waiting, 0, count)
	}
	progress()
	return nil
}

func (b *batch) isReady() bool {
	select {
	case <-b.ready:
		return true
	default:
		return false
	}
}

func (r *run) dispatch(ctx context.Context, pending []store.Info, queue chan<- *batch) {
	defer close(queue)
	// More than the cores, because a batch spends part of its time in plugins.
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0) + 2)
	for len(pending) > 0 && ctx.Err() == nil {
		count, size := 1, pending[0].Size
		for ; count < min(len(pending), batchDocuments) && size+pending[count].Size <= batchBytes; count++ {
			size += pending[count].Size
		}
		b := &batch{files: pending[:count], ready: make(chan struct{})}
		pending = pending[count:]
		queue <- b
		workers.Go(func() error {
			for _, file := range b.files {
				b.jobs = append(b.jobs, &job{Document: Document{Source: file.Path}})
			}
			b.err = r.prepare(ctx, b.jobs)
			close(b.ready)
			return nil
		})
	}
	_ = workers.Wait() // each batch has its own error
}
