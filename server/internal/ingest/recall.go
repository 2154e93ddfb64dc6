package ingest

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// verdict names this pipeline and one revision of a node.
func (in *Ingester) verdict(revision string) string { return in.Fingerprint + revision }

// isEvent is true of what happened in one run, such as a rename. What is wrong
// with a source has a stage or a line, and is told until it is mended.
func isEvent(d okf.Diagnostic) bool { return d.Stage == "" && d.Line == 0 }

// recall closes a job whose source this pipeline has already found to agree with
// this revision of its node.
func (in *Ingester) recall(j *job, entry *catalog.Entry, known cache.Source) bool {
	if entry == nil || known.Conflict || known.Verdict != in.verdict(entry.Revision) ||
		known.Notes != "" && json.Unmarshal([]byte(known.Notes), &j.Diagnostics) != nil {
		return false
	}
	j.describe(entry)
	j.Status = Unchanged
	return true
}

// recallFile returns the closed jobs of a file that is as the cache knows it, or
// nil if any of its sources needs work.
func (r *run) recallFile(name string, known cache.Source) (jobs []*job) {
	parts := partsIn(known)
	if r.Explain || parts != nil && known.Verdict != r.partsVerdict() {
		return nil
	} else if parts == nil {
		parts = []Document{{Source: name}}
	}
	for _, part := range parts {
		j := &job{Document: part, file: sourceFile{path: name, hash: known.Hash, unvetted: true}, source: source{hash: r.known[part.Source].Hash}}
		if j.Status == "" && !r.recall(j, r.Catalog.BoundTo(part.Source), r.known[part.Source]) {
			return nil
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// partsMark ends the verdict on a file of several sources, whose notes list them.
const partsMark = " parts"

// partsVerdict covers the ignore list, which can exclude any of them.
func (r *run) partsVerdict() string { return r.verdict(r.sources.ignore.file.Replaces) + partsMark }

func partsIn(known cache.Source) (parts []Document) {
	if strings.HasSuffix(known.Verdict, partsMark) {
		_ = json.Unmarshal([]byte(known.Notes), &parts) // without them it is imported again
	}
	return parts
}

// rememberParts lets the next ingest skip a file of several sources. Those that
// have a node, or failed, are left open: each has its own verdict, or none.
func (r *run) rememberParts(name string, jobs []*job) {
	if r.yields[name] == nil {
		return
	}
	parts := make([]Document, len(jobs))
	for i, j := range jobs {
		if parts[i].Source = j.Source; j.Status == Skipped {
			parts[i] = j.Document
		}
	}
	notes, _ := json.Marshal(parts) // strings and numbers always encode
	file := jobs[0].file
	r.Cache.PutSource(name, cache.Source{Stamp: file.stamp, Hash: file.hash, Verdict: r.partsVerdict(), Notes: string(notes)})
}

// remember lets the next ingest skip the job's source.
func (in *Ingester) remember(j *job) {
	known := cache.Source{Stamp: j.file.stamp, Hash: j.source.hash, Verdict: in.verdict(j.revision), Conflict: j.Status == Conflict}
	lasting := slices.DeleteFunc(slices.Clone(j.Diagnostics), isEvent)
	if len(lasting) > 0 {
		notes, _ := json.Marshal(lasting) // strings and numbers always encode
		known.Notes = string(notes)
	}
	in.Cache.PutSource(j.Source, known)
}
