package ingest

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// An imported image is stored once, in the nodes' assets folder, under the hash
// of its bytes. So no import can replace another's, and a changed image changes
// the text that shows it.

// images are those that one importer returned, by their paths below its file.
type images struct {
	file  string
	data  map[string][]byte
	outer *images  // of the archive that the file is in
	used  sync.Map // by path
}

func newImages(file string, assets []stage.Asset, outer *images) *images {
	found := &images{file: file, data: map[string][]byte{}, outer: outer}
	for _, asset := range assets {
		if okf.ImageType(asset.Name) != "" && len(asset.Data) <= store.MaxFileBytes {
			found.data[okf.Fold(path.Join(file, asset.Name))] = asset.Data
		}
	}
	return found
}

// find returns the image that a link in the folder means: one of the file's own,
// or else one beside the file in its archive.
func (i *images) find(folder, target string) []byte {
	if i == nil {
		return nil
	}
	name := okf.Fold(path.Join(folder, target))
	if data, found := i.data[name]; found {
		i.used.Store(name, true)
		return data
	}
	return i.outer.find(path.Dir(i.file), target)
}

func (i *images) isUsed(name string) bool {
	_, used := i.used.Load(okf.Fold(name))
	return used
}

// importedSource points the markdown's images at where they will be stored.
func importedSource(markdown, namesake, folder string, pictures *images) source {
	s := source{text: okf.Normalize(markdown), namesake: namesake, assets: map[string][]byte{}}
	if len(pictures.data) > 0 || pictures.outer != nil {
		top := strings.Repeat("../", strings.Count(namesake, "/")-1)
		body := okf.Parse(s.text).Body
		s.text = strings.TrimSuffix(s.text, body) + okf.RewriteLinks(body, func(link okf.Link) string {
			data := pictures.find(folder, link.Target)
			if data == nil {
				return link.Target
			}
			name := fmt.Sprintf("%.10x%s", sha256.Sum256(data), strings.ToLower(path.Ext(link.Target)))
			s.assets[name] = data
			return top + path.Join(store.AssetsDir, name)
		})
	}
	s.hash = okf.HashText(s.text)
	return s
}

// storeAssets writes the images that the jobs' nodes are about to show. One that
// a stage took out of the text is not stored.
func (in *Ingester) storeAssets(writer *store.Writer, jobs []*job) {
	var changes []*store.Change
	planned, needed := map[string]*store.Change{}, map[*job][]*store.Change{}
	for _, j := range jobs {
		for name, data := range j.source.assets {
			if j.stale || !j.writes() || !strings.Contains(j.merged.Body, name) {
				continue
			}
			file := path.Join(in.Catalog.Layout.Pages, store.AssetsDir, name)
			if _, err := in.Store.Stat(file); err == nil {
				continue
			}
			if planned[name] == nil {
				planned[name] = &store.Change{Files: []store.File{{Path: file, Text: string(data)}}}
				changes = append(changes, planned[name])
			}
			needed[j] = append(needed[j], planned[name])
		}
	}
	writer.Commit(changes...)
	for j, own := range needed {
		for _, change := range own {
			if change.Err != nil && j.writes() {
				j.fail(change.Err)
			}
		}
	}
}
