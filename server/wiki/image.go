package wiki

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const maxImageBytes = 5 << 20

// ImageRequest asks for an image that a page names.
type ImageRequest struct {
	Path   string `json:"path" jsonschema:"The data-image of an img in get_node's HTML."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// An ImagePart is the next part of an image's data URI.
type ImagePart struct {
	Data       string `json:"data"`
	NextCursor string `json:"next_cursor,omitempty"`
}

// Image returns an image as a data URI, since an app may load nothing else.
func (w *Wiki) Image(_ context.Context, request ImageRequest) (*ImagePart, error) {
	return pageOfResult(&w.app.image, request.Path, request.Cursor, func() (*ImagePart, error) {
		if _, ok := w.imageSize(request.Path); !ok {
			return nil, refuse("path", "%.300q is not an image in the wiki of at most %d MiB", request.Path, maxImageBytes>>20)
		}
		uri, err := w.imageURI(request.Path)
		return &ImagePart{Data: uri}, err
	})
}

func (i *ImagePart) page(p *pager, cursor func() string) *ImagePart {
	data := takeText(p, i.Data, &budget{room: resultBytes})
	return &ImagePart{data, cursor()}
}

func (i *ImagePart) version() string { return okf.HashText(i.Data) }

func (*ImagePart) String() string { return "An image, for the app to show." }

// imageSize is false for anything but an image of the wiki that is small enough to show.
func (w *Wiki) imageSize(name string) (int, bool) {
	if okf.ImageType(name) == "" || store.CheckPath(name) != nil || w.isWithheld(name) {
		return 0, false
	}
	info, err := w.store.Stat(name)
	return int(info.Size), err == nil && info.Size <= maxImageBytes
}

// isWithheld is true of a scan or a photo whose text a stage redacted or rejected.
func (w *Wiki) isWithheld(name string) bool {
	if !strings.HasPrefix(okf.Fold(name), store.RawDir+"/") {
		return false
	}
	withheld, err := ingest.ReadWithheld(w.store)
	return err != nil || withheld.Has(name)
}

func (w *Wiki) imageURI(name string) (string, error) {
	bytes, _, err := w.store.Read(name)
	if err != nil {
		return "", err
	}
	return "data:" + okf.ImageType(name) + ";base64," + base64.StdEncoding.EncodeToString([]byte(bytes)), nil
}
