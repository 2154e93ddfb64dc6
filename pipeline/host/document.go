package host

import (
	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// encodeDocument returns the parts of a document that a stage needs.
func encodeDocument(doc *stage.Document, needs stage.Parts) *pb.Document {
	message := &pb.Document{
		// A file's name need not be UTF-8, and the title may come from it.
		Path:        wire.UTF8(doc.Path),
		Title:       wire.UTF8(doc.Title),
		Direct:      doc.Direct,
		BodyLine:    int32(doc.BodyLine),
		Confidence:  doc.Confidence,
		Frontmatter: wire.EncodeFields(ifAny(needs&stage.Frontmatter, doc.Frontmatter)),
		Body:        ifAny(needs&stage.Body, doc.Body),
		Opening:     wire.Prefix(ifAny(needs&stage.Opening, doc.Body), stage.OpeningBytes),
	}
	wire.EncodeOutline(message, okf.Outline{
		Headings: ifAny(needs&stage.Headings, doc.Outline.Headings),
		Bullets:  ifAny(needs&stage.Bullets, doc.Outline.Bullets),
		Tables:   ifAny(needs&stage.Tables, doc.Outline.Tables),
		Fences:   ifAny(needs&stage.Fences, doc.Outline.Fences),
	})
	if node := ifAny(needs&stage.Previous, doc.Previous); node != nil {
		message.Previous = &pb.Node{Kept: wire.EncodeFields(node.Kept), HasWidget: node.HasWidget}
	}
	return message
}

// ifAny returns the value, or its type's zero if there are no parts.
func ifAny[T any](parts stage.Parts, value T) (zero T) {
	if parts == 0 {
		return zero
	}
	return value
}
