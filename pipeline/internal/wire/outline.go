package wire

import (
	"github.com/okfwiki/okfwiki/pipeline/okf"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// EncodeOutline puts the outline, less its links, into the document.
func EncodeOutline(doc *pb.Document, outline okf.Outline) {
	doc.Headings = Each(outline.Headings, func(h okf.Heading) *pb.Heading {
		return &pb.Heading{Level: int32(h.Level), Text: h.Text, Line: int32(h.Line)}
	})
	doc.Bullets = Each(outline.Bullets, func(b okf.Bullet) *pb.Bullet {
		return &pb.Bullet{Label: b.Label, Rest: b.Rest, Line: int32(b.Line)}
	})
	doc.Tables = Each(outline.Tables, func(t okf.Table) *pb.Table {
		rows := Each(t.Rows, func(cells []string) *pb.Row { return &pb.Row{Cells: cells} })
		return &pb.Table{Header: t.Header, Rows: rows, Line: int32(t.Line)}
	})
	doc.Fences = Each(outline.Fences, func(f okf.Fence) *pb.Fence {
		return &pb.Fence{Info: f.Info, Code: f.Code, Line: int32(f.Line)}
	})
}

// DecodeOutline is the reverse of [EncodeOutline].
func DecodeOutline(doc *pb.Document) okf.Outline {
	return okf.Outline{
		Headings: Each(doc.GetHeadings(), func(h *pb.Heading) okf.Heading {
			return okf.Heading{Level: int(h.GetLevel()), Text: h.GetText(), Line: int(h.GetLine())}
		}),
		Bullets: Each(doc.GetBullets(), func(b *pb.Bullet) okf.Bullet {
			return okf.Bullet{Label: b.GetLabel(), Rest: b.GetRest(), Line: int(b.GetLine())}
		}),
		Tables: Each(doc.GetTables(), func(t *pb.Table) okf.Table {
			return okf.Table{Header: t.GetHeader(), Rows: Each(t.GetRows(), (*pb.Row).GetCells), Line: int(t.GetLine())}
		}),
		Fences: Each(doc.GetFences(), func(f *pb.Fence) okf.Fence {
			return okf.Fence{Info: f.GetInfo(), Code: f.GetCode(), Line: int(f.GetLine())}
		}),
	}
}
