package pipeline

import (
	"slices"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// The codes of the diagnostics that say why a source is withheld.
const (
	CodeRedacted = "redacted"
	CodeRejected = "rejected"
)

// A Proposal is a document with every stage's patch applied. One that failed or
// was rejected has no content, since a redaction may not have been reached.
type Proposal struct {
	Frontmatter okf.Fields
	Body        string
	Outline     okf.Outline
	// Widget is the HTML of the node's widget, if a stage gave one.
	Widget string
	// TypedBy is the stage that chose `type`, with its Confidence and Reasons. All
	// are zero for a type that came with the document.
	TypedBy    string
	Confidence float64
	Reasons    []string
	// Rejection is the reason that a stage gave for keeping it out of the wiki.
	Rejection string
	// Redacted means that the original holds something that must not be shown.
	Redacted    bool
	Diagnostics []okf.Diagnostic
	// Steps are in the order in which they ran.
	Steps []Step
}

// A Step is one stage's work on one document.
type Step struct {
	Stage string
	Patch stage.Patch
	// Frontmatter and Body are what the stage was given.
	Frontmatter okf.Fields
	Body        string
	// Took is this document's share of the call.
	Took time.Duration
	// Undone is set if a later redaction threw the patch away.
	Undone bool

	position int // of the stage in the pipeline
}

// Failed reports whether the proposal has an error, and so must not be written.
func (p Proposal) Failed() bool { return hasError(p.Diagnostics) }

func hasError(diagnostics []okf.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, isError)
}

func isError(d okf.Diagnostic) bool { return d.Severity == okf.SeverityError }

// Apply returns what a pipeline of one stage would propose, given its patch.
func Apply(doc stage.Document, stageName string, patch stage.Patch) Proposal {
	d := draft{Document: doc}
	d.receive(Step{Stage: stageName, Patch: patch})
	return d.finish()
}
