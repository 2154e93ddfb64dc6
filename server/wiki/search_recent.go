package wiki

import (
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// recentBytes bounds the text of the files that are kept for their snippets.
const recentBytes = 8 << 20

// recentFiles has the nodes that searches have shown, by revision. The same ones come up
// query after query, and to read and parse them is a third of a search.
type recentFiles struct {
	mu    sync.Mutex
	files map[string]*okf.File
	bytes int
}

// skim returns a node's file less its `ingested`. The caller must not change it.
func (r *recentFiles) skim(reader *store.Reader, entry *catalog.Entry) (*okf.File, error) {
	r.mu.Lock()
	file := r.files[entry.Revision]
	r.mu.Unlock()
	if file != nil {
		return file, nil
	}
	text, info, err := reader.Read(entry.Path)
	file = catalog.ParseNode(okf.Skim(text), info).File
	if err != nil || len(text) > recentBytes/16 {
		return file, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bytes += len(text); r.files == nil || r.bytes > recentBytes {
		r.files, r.bytes = map[string]*okf.File{}, len(text)
	}
	r.files[okf.HashText(text)] = file
	return file, nil
}

func (r *recentFiles) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files = nil
}
