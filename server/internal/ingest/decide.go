package ingest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/merge"
)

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

// keepGivenType undoes what any stage did to a type that came with the request,
// which is a person's, and drops a subtype that was chosen for the other type.
func (j *job) keepGivenType(proposal *merge.Proposal) {
	given, found := proposal.Given.Lookup(okf.KeyType)
	if !found {
		return
	}
	if !given.Equal(proposal.Frontmatter.Get(okf.KeyType)) && !okf.Parse(j.source.text).Frontmatter.Has(okf.KeySubtype) {
		proposal.Frontmatter = proposal.Frontmatter.Without(okf.KeySubtype)
	}
	proposal.Frontmatter, proposal.Confidence = proposal.Frontmatter.With(okf.KeyType, given), 0
}
