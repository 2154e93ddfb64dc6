package wiki

import (
	"context"
	"encoding/base64"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/render"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

const (
	maxImageBytes = 5 << 20
	// inlineImageBytes is for all of a page's images. The app asks for the others.
	inlineImageBytes = 24 << 10
)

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

// An imageFinder finds the images of one page.
type imageFinder struct {
	wiki        *Wiki
	from        *catalog.Entry
	inlineBytes int
	byName      map[string][]string // nil until it is needed
}

func (f *imageFinder) find(link okf.Link) render.Image {
	if okf.ImageType(link.Target) == "" {
		return render.Image{}
	}
	for name := range f.candidates(link.Target) {
		size, ok := f.wiki.imageSize(name)
		if !ok {
			continue
		}
		image := render.Image{Path: name}
		if size <= f.inlineBytes {
			f.inlineBytes -= size
			image.URI, _ = f.wiki.imageURI(name) // on failure the app asks, and is told why
		}
		return image
	}
	return render.Image{}
}

// candidates yields the paths that a target may mean: beside the source, beside the
// node, from the top, and then anywhere by the end of its path, as in Obsidian.
func (f *imageFinder) candidates(target string) func(yield func(string) bool) {
	folders := []string{path.Dir(f.from.Path), f.wiki.catalog.Layout.Pages, store.RawDir}
	if f.from.Source != "" {
		folders = slices.Insert(folders, 0, path.Dir(f.from.Source))
	}
	if strings.HasPrefix(target, "/") {
		folders = folders[len(folders)-2:]
	}
	return func(yield func(string) bool) {
		for _, folder := range folders {
			if !yield(path.Join(folder, target)) {
				return
			}
		}
		if f.byName == nil {
			f.byName = f.wiki.imagesByName()
		}
		ending := okf.Fold(path.Join("/", target))
		for _, name := range f.byName[path.Base(ending)] {
			if strings.HasSuffix(okf.Fold("/"+name), ending) && !yield(name) {
				return
			}
		}
	}
}

// imageList keeps the paths of the wiki's images for as long as none comes or goes.
type imageList struct {
	mu     sync.Mutex
	tree   *watch.Tree
	byName map[string][]string
}

func (l *imageList) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tree != nil {
		l.tree.Close()
	}
}

// imagesByName has the paths under each folded file name. The caller must not change it.
func (w *Wiki) imagesByName() map[string][]string {
	l := &w.app.images
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tree == nil {
		l.tree = watch.New(w.Root())
	}
	isImage := func(name string) bool { return okf.ImageType(name) != "" }
	if changes := l.tree.Drain(); changes.Rescan || slices.ContainsFunc(changes.Files, isImage) {
		l.byName = map[string][]string{}
		for _, file := range w.listShown(l.tree, isImage) {
			name := okf.Fold(path.Base(file.Path))
			l.byName[name] = append(l.byName[name], file.Path)
		}
	}
	return l.byName
}
