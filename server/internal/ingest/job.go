package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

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

func (j *job) proposalOf(proposed pipeline.Proposal) merge.Proposal {
	proposal := merge.Proposal{
		Content:    merge.Content{Frontmatter: proposed.Frontmatter, Body: proposed.Body, Widget: proposed.Widget},
		SourceHash: j.source.hash, Confidence: proposed.Confidence,
	}
	if j.isWithheld() {
		proposal.SourceHash = maskedHash + merge.HashContent(proposed.Body)
	}
	if j.direct != nil {
		proposal.Given = j.direct.given
		j.keepGivenType(&proposal)
	}
	return proposal
}

// decide merges the proposal with the node, and gives the job its status.
func (j *job) decide(proposed pipeline.Proposal, resolution merge.Resolution) {
	// A warning about the source may quote it.
	if !proposed.Failed() && !proposed.Redacted && proposed.Rejection == "" {
		j.Diagnostics = append(j.Diagnostics, j.source.warnings...)
	}
	j.Diagnostics, j.steps = append(j.Diagnostics, proposed.Diagnostics...), proposed.Steps
	switch {
	case proposed.Rejection != "" && (j.node == nil || j.direct != nil):
		j.Status = Skipped
		return
	case proposed.Rejection != "":
		proposed = j.placeholder(proposed.Rejection)
	case proposed.Failed():
		j.markFailed()
		return
	}
	if proposed.Redacted && j.direct != nil {
		j.redacted = new(proposed)
	}
	proposal := j.proposalOf(proposed)
	j.outline = &proposed.Outline
	if j.node == nil {
		if !proposal.Frontmatter.Has(okf.KeyCreated) {
			proposal.Frontmatter = proposal.Frontmatter.With(okf.KeyCreated, okf.Text(time.Now().Format(time.DateOnly)))
		}
		j.merged = merge.Result{Content: proposal.Content, Baseline: proposal.Baseline()}
		j.Status, j.Type = Created, proposal.Frontmatter.Text(okf.KeyType)
		return
	}

	current := merge.Content{Frontmatter: j.node.Frontmatter, Body: j.node.Body, Widget: j.widget.Text}
	j.merged = merge.Merge(j.base, current, proposal, resolution)
	if j.merged.Body != proposal.Body {
		j.outline = nil
	}
	if j.merged.Conflict && j.isWithheld() {
		j.Status = Conflict
		j.report(okf.SeverityError, "conflict", "the node's text was edited by hand, so it was left, and may still show what a stage withholds",
			"ingest with overwrite to take the stage's text, or take that out by hand before you settle with keep")
		return
	} else if j.merged.Conflict {
		j.Status, j.Diff = Conflict, Diff(j.Path, j.Source, j.node.Body, proposal.Body)
		j.report(okf.SeverityError, "conflict", "the node's text and the source have each changed, so nothing was written",
			"ingest with overwrite to take the source's text, or with keep to settle on the node's")
		return
	}
	if j.isUnchanged(current, proposal) {
		j.Status, j.merged.Content = Unchanged, current
		return
	}
	j.Status, j.Type = Updated, j.merged.Frontmatter.Text(okf.KeyType)
	if overruled := j.merged.Overruled; len(overruled) > 0 {
		j.report(okf.SeverityWarning, "hand-edit-kept",
			fmt.Sprintf("the source changed %s, but the node's version was edited by hand and stays", strings.Join(overruled, ", ")),
			"edit "+j.Path+" if you want the source's")
	}
	if own := proposal.Frontmatter.Text(okf.KeyID); own != "" && own != j.ID {
		j.report(okf.SeverityNote, "id-kept", fmt.Sprintf("the node keeps its id %q, which others refer to, and not the source's %q", j.ID, own), "")
	}
}

func (j *job) isUnchanged(current merge.Content, proposal merge.Proposal) bool {
	if !slices.Contains(catalog.SourcesOf(current.Frontmatter), j.Source) || j.direct != nil && j.direct.changesSource(j.source) {
		return false
	}
	if j.base.Version == 0 {
		// With nothing to tell hand edits by, a node that agrees is left as it is.
		return merge.HashContent(current.Body) == merge.HashContent(proposal.Body) && len(proposal.Given) == 0
	}
	now := j.merged.Baseline
	return j.base.Source == now.Source && j.base.Body == now.Body &&
		merge.IsDoubtful(j.base.Confidence(current.Frontmatter)) == merge.IsDoubtful(now.Guess) &&
		j.merged.Body == current.Body && j.merged.Widget == current.Widget &&
		okf.Map(j.merged.Frontmatter...).Equal(okf.Map(current.Frontmatter...))
}

// title is the one for the log.
func (j *job) title() string { return cmp.Or(j.merged.Frontmatter.Text(okf.KeyTitle), j.ID) }
