package ingest

import (
	"context"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Verdict is the type that the pipeline gave a document.
type Verdict struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype,omitempty"`
	// Confidence is 1 for a type that came with the document.
	Confidence float64 `json:"confidence"`
	// By is the stage that chose the type, if one did.
	By      string   `json:"by,omitempty"`
	Reasons []string `json:"reasons"`
	// Error says why the document has no type: it was unreadable, failed or was rejected.
	Error string `json:"error,omitempty"`
}

// Classify runs the pipeline, and returns a verdict for each specimen. The stages
// do not see the hidden frontmatter keys.
func (in *Ingester) Classify(ctx context.Context, specimens []Specimen, hidden []string) ([]Verdict, error) {
	batches := slices.Collect(slices.Chunk(specimens, batchDocuments))
	return gather(ctx, batches, max(in.Copies, 2), func(batch []Specimen) ([]Verdict, error) {
		var docs []stage.Document
		verdicts := make([]Verdict, len(batch))
		for i, s := range batch {
			if source, err := s.read(); err != nil {
				verdicts[i] = Verdict{Reasons: []string{}, Error: err.Error()}
			} else {
				doc := source.document(s.path)
				doc.Frontmatter = doc.Frontmatter.Without(hidden...)
				docs = append(docs, doc)
			}
		}
		proposals, err := in.Pipeline.Run(ctx, docs)
		if err != nil {
			return nil, err
		}
		for i := range verdicts {
			if verdicts[i].Error == "" {
				verdicts[i], proposals = verdictOf(proposals[0]), proposals[1:]
			}
		}
		return verdicts, nil
	})
}

func verdictOf(p pipeline.Proposal) Verdict {
	v := Verdict{
		Type: p.Frontmatter.Text(okf.KeyType), Subtype: p.Frontmatter.Text(okf.KeySubtype),
		Confidence: p.Confidence, By: p.TypedBy, Reasons: append([]string{}, p.Reasons...),
	}
	for _, d := range p.Diagnostics {
		if d.Severity == okf.SeverityError || d.Code == pipeline.CodeRejected {
			d.Path = ""
			return Verdict{Reasons: []string{}, Error: d.Error()}
		}
	}
	if v.Type != "" && v.By == "" {
		v.Confidence, v.Reasons = 1, []string{"the document gives its own type"}
	}
	return v
}
