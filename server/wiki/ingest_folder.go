package wiki

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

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
	return w.ingestFolderFor(ctx, folderTime, request, progress)
}

func (w *Wiki) ingestFolderFor(ctx context.Context, limit time.Duration, request FolderRequest, progress Progress) (*FolderResult, error) {
	options := ingest.Options{DryRun: request.DryRun, Progress: progress}
	name := strings.TrimSuffix(strings.TrimPrefix(request.Path, "./"), "/")
	if name != "" && name != "." && name != store.RawDir || request.Path == "/" {
		name = strings.TrimPrefix(name, store.RawDir+"/")
		if err := checkPath("path", name); err != nil {
			return nil, refuse("path", "%.300q is not a folder or file under raw/", request.Path)
		}
		options.Paths = []string{path.Join(store.RawDir, name)}
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	report, err := w.runBatch(limited, options, request.OnConflict)
	if outOfTime := limited.Err() != nil && ctx.Err() == nil; report == nil || err != nil && !outOfTime {
		return nil, err
	}
	return needingAttention(report), nil
}

func needingAttention(report *Report) *FolderResult {
	const maxOrphans, maxBytes = 20, 16_000
	documents := slices.DeleteFunc(report.Documents, func(d Document) bool { return d.Diff == "" && len(d.Diagnostics) == 0 })
	slices.SortStableFunc(documents, func(a, b Document) int { return cmp.Compare(urgency(b), urgency(a)) })
	total := len(documents) + len(report.Orphans)
	report.Documents = pageBySize(new(pager), documents, maxBytes)
	report.Orphans = report.Orphans[:min(len(report.Orphans), maxOrphans)]
	return &FolderResult{report, total - len(report.Documents) - len(report.Orphans)}
}

func urgency(d Document) int {
	switch {
	case d.Status == ingest.Failed:
		return 3
	case d.Status == ingest.Conflict:
		return 2
	case d.Diff != "":
		return 1
	}
	return 0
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
