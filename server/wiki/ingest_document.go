package wiki

import (
	"context"
	"encoding/base64"
	"errors"
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// MaxDocumentBytes is the size of the largest document that can be handed over.
// A larger one goes into raw/.
const MaxDocumentBytes = 10 << 20

// DocumentRequest hands over one document.
type DocumentRequest struct {
	Content    string `json:"content,omitempty" jsonschema:"The document as markdown, with or without frontmatter."`
	Base64     string `json:"base64,omitempty" jsonschema:"A file's bytes, in place of content. Needs filename."`
	Filename   string `json:"filename,omitempty" jsonschema:"The name to store a new source under in raw/, such as ops/on-call.md."`
	Title      string `json:"title,omitempty" jsonschema:"Overrides the document's own title."`
	ID         string `json:"id,omitempty" jsonschema:"The node to update, or the id of a new one. Without it, a node of the same title is updated."`
	Type       string `json:"type,omitempty" jsonschema:"Overrides the classifier."`
	SourceURL  string `json:"source_url,omitempty" jsonschema:"Where the document came from. It is recorded, never fetched."`
	DryRun     bool   `json:"dry_run,omitempty" jsonschema:"Show what would be written, and write nothing."`
	OnConflict string `json:"on_conflict,omitempty" jsonschema:"If the node's text was edited by hand: overwrite it, or keep it."`
}

// A DocumentResult is what became of a document.
type DocumentResult struct {
	Document
	Title     string              `json:"title"`
	Subtype   string              `json:"subtype,omitempty"`
	Variables map[string][]string `json:"variables"`
	Metrics   map[string]string   `json:"metrics"`
	WidgetID  string              `json:"widget_id,omitempty"`
	// FreeID is offered in a conflict with an unrelated node of the same title.
	FreeID string `json:"free_id,omitempty"`
	DryRun bool   `json:"dry_run,omitempty"`
	// Parts reports on a file of several documents. The other fields are its first one's.
	Parts *FolderResult `json:"parts,omitempty"`
}

// Failed reports whether the document could not be ingested.
func (r *DocumentResult) Failed() bool {
	return r.Status == ingest.Failed || r.Status == ingest.Skipped
}

// IngestDocument stores a source in raw/, and makes or updates its node.
func (w *Wiki) IngestDocument(ctx context.Context, request DocumentRequest) (*DocumentResult, error) {
	checked, err := request.check()
	if err != nil {
		return nil, err
	}
	e, err := w.engine(ctx)
	if err != nil {
		return nil, err
	}
	defer e.release()
	outcome, err := e.Document(ctx, checked)
	if err != nil {
		return nil, err
	}
	fields := outcome.Frontmatter
	outcome.Diagnostics = append([]okf.Diagnostic{}, outcome.Diagnostics...)
	var parts *FolderResult
	if outcome.Parts != nil {
		w.announceGaps(outcome.Parts)
		parts = needingAttention(outcome.Parts)
	}
	return &DocumentResult{
		Document: outcome.Document, Title: fields.Text(okf.KeyTitle), Subtype: fields.Text(okf.KeySubtype),
		Variables: optionsByName(fields), Metrics: fields.Metrics(), WidgetID: fields.Text(okf.KeyWidget),
		FreeID: outcome.FreeID, DryRun: request.DryRun, Parts: parts,
	}, nil
}

func (r DocumentRequest) check() (ingest.Request, error) {
	checked := ingest.Request{
		ID: strings.TrimSpace(r.ID), Title: okf.OneLine(r.Title), Type: strings.TrimSpace(r.Type), SourceURL: r.SourceURL, DryRun: r.DryRun,
		Filename: strings.TrimPrefix(r.Filename, store.RawDir+"/"),
	}
	var unknownResolution, badContent error
	checked.Resolution, unknownResolution = resolution(r.OnConflict)
	checked.Bytes, badContent = r.bytes()
	checked.IsText = r.Base64 == ""
	problems := []error{
		unknownResolution, badContent, checkLine("title", checked.Title, maxLineBytes),
		checkLine("type", checked.Type, maxNameBytes), checkLine("source_url", r.SourceURL, maxTextBytes),
	}
	if checked.ID != "" {
		problems = append(problems, checkPath("id", checked.ID))
	}
	if r.Filename != "" {
		if path.Ext(checked.Filename) == "" || checked.IsText && !okf.IsMarkdown(checked.Filename) {
			checked.Filename += ".md"
		}
		problems = append(problems, checkPath("filename", strings.TrimPrefix(r.Filename, store.RawDir+"/")))
	}
	return checked, errors.Join(problems...)
}

func (r DocumentRequest) bytes() (string, error) {
	field, bytes := "content", r.Content
	if r.Base64 != "" {
		decoded, err := base64.StdEncoding.DecodeString(r.Base64)
		switch field, bytes = "base64", string(decoded); {
		case r.Content != "":
			return "", refuse(field, "give either content or base64, not both")
		case r.Filename == "":
			return "", refuse("filename", "it is needed with base64, to tell the format")
		case err != nil:
			return "", refuse(field, "%v; use the standard alphabet, with padding", err)
		}
	}
	switch {
	case strings.TrimSpace(bytes) == "":
		return "", refuse(field, "it is empty; give the document as content, or as base64 with a filename")
	case len(bytes) > MaxDocumentBytes:
		return "", refuse(field, "it has %d bytes, and the limit is %d; put the file in raw/ and call ingest_folder", len(bytes), MaxDocumentBytes)
	}
	return bytes, nil
}

func resolution(name string) (merge.Resolution, error) {
	switch chosen := merge.Resolution(name); chosen {
	case "", merge.Overwrite, merge.Keep:
		return chosen, nil
	}
	return "", refuse("on_conflict", "%.100q is not allowed; use %s or %s", name, merge.Overwrite, merge.Keep)
}

func (r *DocumentResult) String() string {
	var t text
	if r.DryRun {
		t.line("Dry run: nothing was written.")
	}
	t.field("status", string(r.Status))
	t.field("id", r.ID)
	t.field("title", r.Title)
	t.field("type", strings.TrimSpace(r.Type+" "+r.Subtype))
	t.field("path", r.Path)
	t.field("source", r.Source)
	t.field("widget", r.WidgetID)
	t.sliders(r.Variables, r.Metrics)
	bullets(&t, "Diagnostics", r.Diagnostics, describeDiagnostic)
	if r.Parts != nil {
		t.line("\nThe file holds several documents: %s", r.Parts)
	}
	if r.Diff != "" {
		t.line("\n%s", r.Diff)
	}
	return t.String()
}

func describeDiagnostic(d okf.Diagnostic) string { return string(d.Severity) + ": " + d.Error() }
