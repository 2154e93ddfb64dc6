package wiki

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A Report is the outcome of a batch ingest.
type Report = ingest.Report

// A Document is the outcome for one source.
type Document = ingest.Document

// A Progress is told how many of the sources that need work are done.
type Progress func(done, total int)

// IngestRequest is a batch ingest by someone with the run of the machine.
type IngestRequest struct {
	// Paths are files and folders anywhere. None means all of raw/.
	Paths  []string
	DryRun bool
	Prune  bool
	// Explain runs even unchanged sources, and reports each stage's work.
	Explain    bool
	OnConflict string
	Progress   Progress
}

// Ingest ingests raw/, or the given paths. If ctx ends first, the error comes
// with a report of what was done.
func (w *Wiki) Ingest(ctx context.Context, request IngestRequest) (*Report, error) {
	options, err := w.batchOptions(request)
	if err != nil {
		return nil, err
	}
	return w.runBatch(ctx, options, request.OnConflict)
}

// Watch runs the ingest now and after each change in its sources, until ctx ends.
func (w *Wiki) Watch(ctx context.Context, request IngestRequest, done func(*Report, error)) error {
	options, err := w.batchOptions(request)
	if err = errors.Join(err, w.canIngestBatch()); err != nil {
		return err
	}
	w.idleIngester().Watch(ctx, options.Outside, func() (refused bool) {
		defer w.Working()()
		var report *Report
		err := w.awaitGit(ctx)
		if err == nil {
			report, err = w.runBatch(ctx, options, request.OnConflict)
		}
		if ctx.Err() == nil {
			done(report, err)
		}
		return report == nil
	})
	return nil
}

func (w *Wiki) batchOptions(request IngestRequest) (ingest.Options, error) {
	options := ingest.Options{DryRun: request.DryRun, Prune: request.Prune, Explain: request.Explain, Progress: request.Progress}
	for _, name := range request.Paths {
		if err := w.place(name, &options); err != nil {
			return options, err
		}
	}
	return options, nil
}

// place adds a path to those in raw/, or to those outside it.
func (w *Wiki) place(name string, options *ingest.Options) error {
	absolute, err := w.absolute(name)
	if err != nil {
		return err
	}
	resolved, unresolved := filepath.EvalSymlinks(absolute)
	relative, _ := filepath.Rel(w.Root(), cmp.Or(resolved, absolute))
	relative = filepath.ToSlash(relative)
	switch pages := w.catalog.Layout.Pages; {
	case relative == ".":
		options.Paths = append(options.Paths, store.RawDir)
	case strings.HasPrefix(relative+"/", store.RawDir+"/"):
		options.Paths = append(options.Paths, relative)
	case unresolved != nil:
		return refuse("path", "%s: %v", name, store.Cause(unresolved))
	case filepath.IsLocal(relative) && (pages == "." || strings.HasPrefix(relative+"/", pages+"/")):
		return refuse("path", "%s is part of the wiki already; sources go in %s/", name, store.RawDir)
	default:
		options.Outside = append(options.Outside, resolved)
	}
	return nil
}

func (w *Wiki) canIngestBatch() error {
	if w.catalog.Layout.Plain {
		return errors.New("this folder has markdown of its own, so it is not clear where ingested pages should go: " +
			"run `okfwiki init` to keep them in wiki/, or put `pages: .` in okfwiki.yaml to add them to this folder's own")
	}
	return nil
}

func (w *Wiki) runBatch(ctx context.Context, options ingest.Options, onConflict string) (report *Report, err error) {
	if options.Resolution, err = resolution(onConflict); err != nil {
		return nil, err
	}
	if err := w.canIngestBatch(); err != nil {
		return nil, err
	}
	e, err := w.engine(ctx)
	if err != nil {
		return nil, err
	}
	defer e.release()
	if report, err = e.Folder(ctx, options); report == nil && store.IsMissing(err) {
		err = refuse("path", "%v", err)
	}
	w.announceGaps(report)
	return report, err
}
