package wiki

import (
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/render"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// inlineImageBytes is for all of a page's images. The app asks for the others.
const inlineImageBytes = 24 << 10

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
func (f *imageFinder) candidates(target string) iter.Seq[string] {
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
