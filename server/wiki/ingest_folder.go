package wiki

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// The outcome of a batch ingest, and of each source in it.
type (
	Report   = ingest.Report
	Document = ingest.Document
)

// A Progress is told how many of the sources that need work are done.
type Progress func(done, total int)

// IngestRequest is a batch ingest by someone with the run of the machine.
type IngestRequest struct {
	// Paths are files and folders anywhere. None means all of raw/.
	Paths      []string
	DryRun     bool
	Prune      bool
	OnConflict string
	Progress   Progress
}

// Ingest ingests raw/, or the given paths. If ctx ends first, the error comes
// with a report of what was done.
func (w *Wiki) Ingest(ctx context.Context, request IngestRequest) (*Report, error) {
	options := ingest.Options{DryRun: request.DryRun, Prune: request.Prune, Progress: request.Progress}
	for _, name := range request.Paths {
		if err := w.place(name, &options); err != nil {
			return nil, err
		}
	}
	return w.runBatch(ctx, options, request.OnConflict)
}

// place adds a path to those in raw/, or to those outside it. A relative path
// starts from the current folder or, if there is nothing there, from the root.
func (w *Wiki) place(name string, options *ingest.Options) error {
	absolute, err := filepath.Abs(name)
	if _, missing := os.Lstat(absolute); missing != nil && !filepath.IsAbs(name) {
		absolute = filepath.Join(w.Root(), name)
	}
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

// CanIngestBatch returns the error that any batch ingest would.
func (w *Wiki) CanIngestBatch(ctx context.Context) error {
	if w.catalog.Layout.Plain {
		return errors.New("this folder has markdown of its own, so it is not clear where ingested pages should go: " +
			"run `okfwiki init` to keep them in wiki/, or put `pages: .` in okfwiki.yaml to add them to this folder's own")
	}
	return w.canIngest(ctx)
}

func (w *Wiki) runBatch(ctx context.Context, options ingest.Options, onConflict string) (report *Report, err error) {
	if options.Resolution, err = resolution(onConflict); err != nil {
		return nil, err
	}
	if err := w.CanIngestBatch(ctx); err != nil {
		return nil, err
	}
	if report, err = w.ingest.Folder(ctx, options); report == nil && store.IsMissing(err) {
		err = refuse("path", "%v", err)
	}
	return report, err
}

// Watch runs the ingest now and after each change in raw/, until ctx ends.
func (w *Wiki) Watch(ctx context.Context, request IngestRequest, done func(*Report, error)) {
	w.ingest.Watch(ctx, func() {
		if report, err := w.Ingest(ctx, request); ctx.Err() == nil {
			done(report, err)
		}
	})
}

// FolderRequest is a batch ingest by an assistant, which is confined to raw/.
type FolderRequest struct {
	Path       string `json:"path,omitempty" jsonschema:"A folder or file under raw/. Leave out for all of it."`
	DryRun     bool   `json:"dry_run,omitempty" jsonschema:"Show what would change, and write nothing."`
	OnConflict string `json:"on_conflict,omitempty" jsonschema:"For nodes whose text was edited by hand: overwrite it, or keep it."`
}

// A FolderResult is a [Report] cut down to what needs attention.
type FolderResult struct {
	*Report
	// Omitted counts the documents and orphans that need attention and are not shown.
	Omitted int `json:"omitted,omitempty"`
}

// folderTime leaves room, within the 45 s that callers are promised, for the
// commit that is under way.
const folderTime = 38 * time.Second

// IngestFolder ingests from raw/ for as long as a tool call may take.
func (w *Wiki) IngestFolder(ctx context.Context, request FolderRequest, progress Progress) (*FolderResult, error) {
	options := ingest.Options{DryRun: request.DryRun, Progress: progress}
	name := strings.TrimSuffix(strings.TrimPrefix(request.Path, "./"), "/")
	if name != "" && name != "." && name != store.RawDir || request.Path == "/" {
		name = strings.TrimPrefix(name, store.RawDir+"/")
		if err := checkPath("path", name); err != nil {
			return nil, refuse("path", "%.300q is not a folder or file under raw/", request.Path)
		}
		options.Paths = []string{path.Join(store.RawDir, name)}
	}
	limited, cancel := context.WithTimeout(ctx, folderTime)
	defer cancel()
	report, err := w.runBatch(limited, options, request.OnConflict)
	if outOfTime := limited.Err() != nil && ctx.Err() == nil; report == nil || err != nil && !outOfTime {
		return nil, err
	}
	return needingAttention(report), nil
}

func needingAttention(report *Report) *FolderResult {
	const maxOrphans, maxBytes = 20, 16_000
	urgency := func(d Document) int {
		return slices.Index([]bool{d.Status == ingest.Failed, d.Status == ingest.Conflict, d.Diff != "", len(d.Diagnostics) > 0, true}, true)
	}
	documents := slices.DeleteFunc(report.Documents, func(d Document) bool { return d.Diff == "" && len(d.Diagnostics) == 0 })
	slices.SortStableFunc(documents, func(a, b Document) int { return cmp.Compare(urgency(a), urgency(b)) })
	total := len(documents) + len(report.Orphans)
	report.Documents = pageBySize(new(pager), documents, maxBytes)
	report.Orphans = report.Orphans[:min(len(report.Orphans), maxOrphans)]
	return &FolderResult{report, total - len(report.Documents) - len(report.Orphans)}
}

func (r *FolderResult) String() string {
	var t text
	if r.DryRun {
		t.line("Dry run: nothing was written.")
	}
	t.line("%s.", r.Summary())
	if r.Remaining > 0 {
		t.line("%d sources remain: call again to continue.", r.Remaining)
	}
	bullets(&t, "Needing attention", r.Documents, func(d Document) string {
		lines := []string{okf.OneLine(d.Source) + " (" + string(d.Status) + ")"}
		for _, diagnostic := range d.Diagnostics {
			lines = append(lines, describeDiagnostic(diagnostic))
		}
		return strings.TrimSpace(strings.Join(append(lines, d.Diff), "\n"))
	})
	bullets(&t, "Nodes whose source is gone", r.Orphans, func(o ingest.Orphan) string { return o.ID + " (was " + o.Source + ")" })
	if r.Omitted > 0 {
		t.line("\n%d more are not shown: call again with a narrower path.", r.Omitted)
	}
	return t.String()
}
