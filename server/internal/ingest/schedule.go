package ingest

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	// Beyond 64 documents a call gains little speed and doubles in memory.
	batchDocuments = 64
	batchBytes     = 2 << 20
	// Batches that are ready when a commit ends share the next one, and its syncs.
	batchesAhead = 8
	// A slow plugin gets batches of about this long, so that progress is saved
	// and shown, and a call stays within its timeout.
	batchTime = time.Second
)

// A batch is prepared on any core or machine, and committed in its turn, so that the same
// sources always get the same names.
type batch struct {
	files []store.Info
	jobs  [][]*job // for each file
	err   error
	ready chan struct{}
}

func (r *run) process(ctx context.Context, pending []store.Info) error {
	ctx, cancel := context.WithCancel(ctx)
	queue, open := make(chan *batch, maxOpenBatches), &window{changed: make(chan struct{}, 1)}
	go r.dispatch(ctx, pending, queue, open)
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
		open.committed(waiting[:count])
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

func (r *run) dispatch(ctx context.Context, pending []store.Info, queue chan<- *batch, open *window) {
	defer close(queue)
	var workers sync.WaitGroup
	defer workers.Wait()
	for len(pending) > 0 && open.await(ctx, r.Pipeline.Width) {
		count := r.batchLength(pending)
		b := &batch{files: pending[:count], ready: make(chan struct{})}
		pending = pending[count:]
		open.begin(b)
		queue <- b
		workers.Go(func() {
			started := time.Now()
			b.jobs, b.err = r.prepare(ctx, b.files)
			r.pace.observe(len(b.files), time.Since(started))
			close(b.ready)
			open.prepared()
		})
	}
}

// batchLength returns how many of the first files make the next batch.
func (r *run) batchLength(pending []store.Info) int {
	isMarkdown := okf.IsMarkdown(pending[0].Path)
	limit := batchDocuments
	if !isMarkdown {
		// Few enough that the last ones still keep every core busy.
		limit = min(len(pending)/(4*r.Pipeline.Width()), r.pace.length(), batchDocuments/4)
	} else if r.Custom {
		// Likewise, so that a slow stage's last batches end together.
		limit = min(len(pending)/(2*r.Pipeline.Width()), r.pace.length(), batchDocuments)
	}
	limit = min(max(limit, r.Copies, 1), len(pending))
	count, size := 1, pending[0].Size
	for ; count < limit && okf.IsMarkdown(pending[count].Path) == isMarkdown; count++ {
		if size += pending[count].Size; size > batchBytes && count >= r.Copies {
			break
		}
	}
	return count
}

// A pace is how many files a batch can hold, judging by the last one.
type pace struct{ files atomic.Int64 }

func (p *pace) length() int { return max(int(p.files.Load()), 1) }

func (p *pace) observe(files int, took time.Duration) {
	p.files.Store(min(int64(files)*int64(batchTime)/int64(took+1), 4*int64(files)))
}
