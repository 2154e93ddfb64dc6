package host

import (
	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// encodeDocument returns the parts of a document that a stage needs.
func encodeDocument(whole *stage.Document, needs stage.Parts) *pb.Document {
	doc := whole.Only(needs)
	message := &pb.Document{
		// A file's name need not be UTF-8, and the title may come from it.
		Path:        wire.UTF8(doc.Path),
		Title:       wire.UTF8(doc.Title),
		Direct:      doc.Direct,
		BodyLine:    int32(doc.BodyLine),
		Confidence:  doc.Confidence,
		Frontmatter: wire.EncodeFields(doc.Frontmatter),
		Body:        doc.Body,
		Opening:     doc.Opening,
	}
	wire.EncodeOutline(message, doc.Outline)
	if node := doc.Previous; node != nil {
		message.Previous = &pb.Node{Kept: wire.EncodeFields(node.Kept), HasWidget: node.HasWidget}
	}
	return message
}
