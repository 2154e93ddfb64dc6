package ingest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Status says what became of a source.
type Status string

// The statuses.
const (
	Created   Status = "created"
	Updated   Status = "updated"
	Unchanged Status = "unchanged"
	Conflict  Status = "conflict"
	Skipped   Status = "skipped"
	Failed    Status = "failed"
)

// Statuses lists them in the order of reports.
func Statuses() []Status { return []Status{Created, Updated, Unchanged, Conflict, Skipped, Failed} }

// A Document is the outcome for one source.
type Document struct {
	Source      string           `json:"source"`
	ID          string           `json:"id"`
	Path        string           `json:"path"`
	Status      Status           `json:"status"`
	Type        string           `json:"type"`
	Diagnostics []okf.Diagnostic `json:"diagnostics"`
	// Diff shows a conflict, or what a dry run would write.
	Diff string `json:"diff,omitempty"`
	// Steps are there if an explanation was asked for.
	Steps []Step `json:"steps,omitempty"`
}

// An Orphan is a node whose source is gone.
type Orphan struct {
	ID     string `json:"id"`
	Path   string `json:"path"`
	Source string `json:"source"`
	Pruned bool   `json:"pruned"`
	// Kept says why pruning left it.
	Kept string `json:"kept,omitempty"`
}

// A Report is the outcome of a batch ingest.
type Report struct {
	DryRun    bool           `json:"dry_run,omitempty"`
	Counts    map[Status]int `json:"counts"`
	Documents []Document     `json:"documents"`
	Orphans   []Orphan       `json:"orphans,omitempty"`
	// Stages has their times, if an explanation was asked for.
	Stages []StageTime `json:"stages,omitempty"`
	// Remaining counts the files that were not reached.
	Remaining int `json:"remaining"`
}

// Summary returns the counts that are not zero, as in "3 created, 1 failed".
func (r *Report) Summary() string {
	var parts []string
	for _, status := range Statuses() {
		if count := r.Counts[status]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	switch {
	case parts != nil:
		return strings.Join(parts, ", ")
	case r.Remaining > 0:
		return "none ingested"
	}
	return "no sources"
}

// NeedsAttention reports whether any source failed or is in conflict.
func (r *Report) NeedsAttention() bool { return r.Counts[Failed]+r.Counts[Conflict] > 0 }

// Wrote reports whether any node was, or in a dry run would be, written.
func (r *Report) Wrote() bool {
	return r.Counts[Created]+r.Counts[Updated] > 0 || slices.ContainsFunc(r.Orphans, func(o Orphan) bool { return o.Pruned })
}

// Diff returns a unified diff that is cut to a length which people will read.
func Diff(oldName, newName, before, after string) string {
	const newFileLines, changedFileLines, maxBytes = 40, 200, 16 << 10
	maxLines := changedFileLines
	if before == "" {
		oldName, maxLines = "/dev/null", newFileLines
	}
	whole := udiff.Unified(oldName, newName, okf.Normalize(before), okf.Normalize(after))
	var shown strings.Builder
	for line := range strings.Lines(okf.Truncate(whole, maxBytes)) {
		if maxLines--; maxLines >= 0 {
			shown.WriteString(line)
		}
	}
	if left := strings.Count(whole[shown.Len():], "\n"); left > 0 {
		return fmt.Sprintf("%s\n… and %d more lines\n", strings.TrimSuffix(shown.String(), "\n"), left)
	}
	return shown.String()
}
