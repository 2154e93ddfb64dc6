package ingest

import (
	"cmp"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A job is one source on its way. It is open until it has a Status.
type job struct {
	Document
	source source
	// file is the one in raw/ that the source is, or is a part of.
	file sourceFile
	// direct is set for a document that was handed over, and is yet to be stored.
	direct *direct
	// hasNode tells, under the lock, whether a source that was new still is.
	hasNode func() bool
	// stale means that the job was prepared from a file that has changed since.
	stale bool

	// The node as it was read. node is nil for a new source.
	node     *catalog.Node
	widget   store.File
	base     merge.Baseline
	revision string

	steps    []pipeline.Step
	redacted *pipeline.Proposal // of a document that was handed over
	merged   merge.Result
	outline  *okf.Outline // of merged.Body, if it is known
	change   *store.Change
}

func (j *job) writes() bool { return j.Status == Created || j.Status == Updated }

func (j *job) report(severity okf.Severity, code, message, remedy string) {
	j.Diagnostics = append(j.Diagnostics, okf.Diagnostic{Severity: severity, Code: code, Message: message, Remedy: remedy, Path: j.Source})
}

func (j *job) fail(err error) {
	failure := catalog.Explain(j.Source, err)
	failure.Severity = okf.SeverityError
	j.Diagnostics = append(j.Diagnostics, failure)
	j.markFailed()
}

func (j *job) markFailed() {
	j.Status, j.stale = Failed, false
	if j.node == nil {
		j.ID, j.Path, j.Type = "", "", ""
	}
}

func (j *job) describe(entry *catalog.Entry) {
	j.ID, j.Path, j.Type, j.revision = entry.ID, entry.Path, entry.Type, entry.Revision
}

// loadNode reads the node that the job is to update, and its widget.
func (j *job) loadNode(reader *store.Reader, entry *catalog.Entry) {
	j.describe(entry)
	bytes, info, err := reader.Read(entry.Path)
	if err != nil && !store.IsMissing(err) {
		j.fail(err)
		return
	}
	j.node = catalog.ParseNode(bytes, info)
	j.base = merge.BaselineOf(j.node.Frontmatter)
	switch {
	case err != nil || j.node.Revision != entry.Revision:
		j.stale = true
	case j.node.Problem != nil:
		j.fail(*j.node.Problem)
	case j.base.Version > merge.Version:
		j.fail(okf.Diagnostic{Code: "newer-format", Path: entry.Path, Message: "a newer okfwiki ingested this node", Remedy: "upgrade okfwiki"})
	case entry.Widget != "":
		j.widget.Path = catalog.WidgetPath(entry.Widget)
		if j.widget.Path == "" {
			j.fail(okf.Diagnostic{Code: "invalid-widget-id", Path: entry.Path, Message: "its widgetId is not a plain file name", Remedy: "change or remove it"})
		} else if j.widget.Text, _, err = reader.Read(j.widget.Path); err == nil {
			j.widget.Replaces = okf.HashText(j.widget.Text)
		} else if !store.IsMissing(err) {
			j.fail(err)
		}
	}
}

// document returns what the pipeline is to see.
func (j *job) document() stage.Document {
	doc := j.source.document(j.Source)
	if j.direct != nil {
		doc.Direct = true
		for _, field := range j.direct.given {
			doc.Frontmatter = doc.Frontmatter.With(field.Key, field.Value)
		}
		doc.Title = doc.Frontmatter.Text(okf.KeyTitle)
	}
	if j.node != nil {
		doc.Previous = &stage.Node{Kept: j.base.Kept(j.node.Frontmatter), HasWidget: j.node.Frontmatter.Has(okf.KeyWidget)}
	}
	return doc
}

// title is the one for the log.
func (j *job) title() string { return cmp.Or(j.merged.Frontmatter.Text(okf.KeyTitle), j.ID) }
