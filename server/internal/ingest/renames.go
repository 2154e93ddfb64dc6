package ingest

import (
	"sync"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// renames pairs each new source that has the content of exactly one vanished
// source with that one's node.
type renames struct {
	mu        sync.Mutex
	byHash    map[string][]*catalog.Entry
	bySource  map[string]*catalog.Entry
	takenOver map[*catalog.Entry]bool
}

// claim returns the node that a new source takes over, or nil.
func (r *renames) claim(source, hash string) *catalog.Entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	if orphans := r.byHash[hash]; len(orphans) == 1 {
		r.bySource[source], r.takenOver[orphans[0]] = orphans[0], true
		delete(r.byHash, hash)
	}
	return r.bySource[source]
}

// matchRenames lets the files claim in order, so that of two copies the same one
// always wins. The parts of an archive claim when they are imported.
func (r *run) matchRenames(pending []store.Info) {
	found := &r.renames
	found.byHash, found.bySource, found.takenOver = map[string][]*catalog.Entry{}, map[string]*catalog.Entry{}, map[*catalog.Entry]bool{}
	for _, orphan := range r.orphans {
		hash := orphan.SourceHash
		if isMasked(hash) {
			hash = r.known[orphan.Source].Hash
		}
		if hash != "" {
			found.byHash[hash] = append(found.byHash[hash], orphan)
		}
	}
	reader := r.Store.Reader()
	defer reader.Close()
	for _, file := range pending {
		if len(found.byHash) == 0 || r.Catalog.BoundTo(file.Path) != nil {
			continue
		}
		if bytes, _, err := r.read(reader, file.Path); err == nil {
			found.claim(file.Path, hashFile(file.Path, bytes, r.Encoding))
		}
	}
}
