package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"google.golang.org/protobuf/proto"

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
	documents   []stage.ImportedDocument
	assets      []stage.Asset
	diagnostics []*pb.Diagnostic
	names       map[string]bool
}

// receive reads and checks an importer's replies.
func receive(stream pb.ImporterService_ImportClient) (harvest, error) {
	h := harvest{names: make(map[string]bool)}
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
		return h.claim(item.Document.GetName(), true)
	case *pb.ImportResponse_Asset:
		h.assets = append(h.assets, stage.Asset{Name: item.Asset.GetName(), Data: item.Asset.GetData()})
		return h.claim(item.Asset.GetName(), false)
	case *pb.ImportResponse_Diagnostic:
		h.diagnostics = append(h.diagnostics, item.Diagnostic)
	}
	return nil
}

// claim checks that a name is new, and that it leads nowhere but down.
func (h *harvest) claim(name string, mayBeEmpty bool) error {
	relative := fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, "\\\x00")
	switch {
	case !relative && (name != "" || !mayBeEmpty):
		return fmt.Errorf("the name %.200q is not a plain relative path", name)
	case h.names[name]:
		return fmt.Errorf("it has the name %.200q twice", name)
	}
	h.names[name] = true
	return nil
}
