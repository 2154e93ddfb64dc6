package host

import (
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/proto"

	"github.com/okfwiki/okfwiki/pipeline/internal/wire"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	pb "github.com/okfwiki/okfwiki/proto/okfwiki/plugin/v1"
)

// The limits of what an importer can return for one file.
const (
	maxImportItems = 50_000
	maxImportMiB   = 256
)

// A harvest is what an importer has returned for a file.
type harvest struct {
	documents     []stage.ImportedDocument
	assets, files []stage.Asset
	diagnostics   []*pb.Diagnostic
	names         wire.Names
}

// receive reads and checks an importer's replies.
func receive(stream pb.ImporterService_ImportClient) (harvest, error) {
	h := harvest{names: wire.Names{}}
	for items, size := 1, 0; ; items++ {
		reply, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return h, nil
		} else if err != nil {
			return harvest{}, err
		}
		if size += proto.Size(reply); size > maxImportMiB<<20 || items > maxImportItems {
			return harvest{}, fmt.Errorf("it is over %d MiB or %d items", maxImportMiB, maxImportItems)
		}
		if err := h.add(reply); err != nil {
			return harvest{}, err
		}
	}
}

func (h *harvest) add(reply *pb.ImportResponse) error {
	switch item := reply.GetItem().(type) {
	case *pb.ImportResponse_Document:
		h.documents = append(h.documents, stage.ImportedDocument{Name: item.Document.GetName(), Markdown: item.Document.GetMarkdown()})
		return h.names.Claim(item.Document.GetName(), true)
	case *pb.ImportResponse_Asset:
		h.assets = append(h.assets, stage.Asset{Name: item.Asset.GetName(), Data: item.Asset.GetData()})
		return h.names.Claim(item.Asset.GetName(), false)
	case *pb.ImportResponse_File:
		h.files = append(h.files, stage.Asset{Name: item.File.GetName(), Data: item.File.GetData()})
		return h.names.Claim(item.File.GetName(), false)
	case *pb.ImportResponse_Diagnostic:
		h.diagnostics = append(h.diagnostics, item.Diagnostic)
	}
	return nil
}
