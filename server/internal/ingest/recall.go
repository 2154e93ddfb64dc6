package ingest

import (
	"encoding/json"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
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

// remember lets the next ingest skip the job's source.
func (in *Ingester) remember(j *job, stamp store.Stamp) {
	known := cache.Source{Stamp: stamp, Hash: j.source.hash, Verdict: in.verdict(j.revision), Conflict: j.Status == Conflict}
	lasting := slices.DeleteFunc(slices.Clone(j.Diagnostics), isEvent)
	if len(lasting) > 0 {
		notes, _ := json.Marshal(lasting) // strings and numbers always encode
		known.Notes = string(notes)
	}
	in.Cache.PutSource(j.Source, known)
}
