package wiki

import (
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	// recentBytes bounds the memory of the files that are kept for their snippets.
	recentBytes = 16 << 20
	// parsedGrowth is about how many times its text parsed frontmatter takes.
	parsedGrowth = 30
)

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
	size := len(text) + parsedGrowth*max(len(text)-len(file.Body), 0)
	if err != nil || size > recentBytes/16 {
		return file, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bytes += size; r.files == nil || r.bytes > recentBytes {
		r.files, r.bytes = map[string]*okf.File{}, size
	}
	r.files[okf.HashText(text)] = file
	return file, nil
}

func (r *recentFiles) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files = nil
}
