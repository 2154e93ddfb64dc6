package stage

import "github.com/okfwiki/okfwiki/pipeline/okf"

// Parts is a set of the parts of a [Document]. A stage receives only those that
// it asks for, which keeps its calls small.
type Parts uint32

// The parts of a document, in the order of the contract's Part.
const (
	Frontmatter Parts = 1 << iota
	Body
	Opening
	Headings
	Bullets
	Tables
	Fences
	Previous
)

// OpeningBytes is the most that [Document.Opening] holds.
const OpeningBytes = 2048

// A Document is a source on its way to becoming a node, with the patches of
// the earlier stages applied.
type Document struct {
	// Path is the source's, relative to the root, as in "raw/ops/On Call.md".
	Path  string
	Title string
	// Direct is true for a document that was handed over on its own, through
	// ingest_document, and false for one found in raw/.
	Direct bool
	// BodyLine is the line of the source on which the body starts.
	BodyLine int
	// Confidence is above 0 if `type` is an earlier stage's guess.
	Confidence float64

	Frontmatter okf.Fields
	Body        string
	// Opening is the start of the body, for stages that need no more.
	Opening string
	// Outline holds the headings, bullets, tables and fences that were asked
	// for. Its lines are those of the source file.
	Outline okf.Outline
	// Previous is nil unless the source has a node already.
	Previous *Node
}

// A Node is what the wiki already holds for a document.
type Node struct {
	// Kept has the node's `created`, and those of its findings, rules, relations
	// and pinned views ([okf.RecordedKeys]) that did not come from the source.
	Kept      okf.Fields
	HasWidget bool
}

// A Patch is what a stage proposes for one document. The zero Patch changes
// nothing. The host checks a patch before it applies it, and does all writing.
type Patch struct {
	// Set gives frontmatter keys their values. The host refuses its own keys:
	// source_files, widgetId and ingested.
	Set okf.Fields
	// Remove lists frontmatter keys to drop.
	Remove []string
	// Body, if not nil, replaces the markdown body.
	Body *string
	// Widget, if not empty, is the self-contained HTML of the node's widget.
	Widget string
	// Confidence, above 0 and at most 1, is how sure the stage is of the `type`
	// in Set. Leaving it out means 1.
	Confidence float64
	// Reasons say why, in `ingest --explain` and `classify`.
	Reasons []string
	// Reject, if not empty, is the reason why the document must stay out of the
	// wiki. It is shown to assistants, so it should not quote the document.
	Reject string
	// Redacted says that the patch takes out something that must not be shown.
	// The host withholds the original from tools and from git, and runs the
	// earlier stages again on what is left.
	Redacted bool
	// Diagnostics go into the report. One of severity error fails the document.
	Diagnostics []okf.Diagnostic
}
