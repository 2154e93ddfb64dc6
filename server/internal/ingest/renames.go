package ingest

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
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
		r.offer(orphan)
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

func (r *run) offer(orphan *catalog.Entry) {
	hash := orphan.SourceHash
	if isMasked(hash) {
		hash = r.known[orphan.Source].Hash
	}
	r.renames.mu.Lock()
	defer r.renames.mu.Unlock()
	if hash != "" && !slices.Contains(r.renames.byHash[hash], orphan) {
		r.renames.byHash[hash] = append(r.renames.byHash[hash], orphan)
	}
}

// offerDropped lets the new parts of an archive take over the nodes of those that it has lost.
func (r *run) offerDropped(file string, jobs []*job) {
	held := sourcesOf(jobs)
	for _, entry := range r.Catalog.All() {
		if within(entry.Source, file) && r.sources.isDropped(entry, held) {
			r.offer(entry)
		}
	}
}

// renamedSource returns the source that the next batch would take for a node's own
// under a new name, or "".
func (in *Ingester) renamedSource(ctx context.Context, entry *catalog.Entry) (string, error) {
	if _, err := in.Store.Stat(entry.Source); err == nil {
		return "", nil
	}
	sources, err := ListSources(in.Store, func(string) {})
	if err != nil || !sources.isAbsent(entry) {
		return "", err
	}
	former, hash := entry.Source, in.ingestedHash(entry)
	if slices.ContainsFunc(in.Catalog.All(), func(other *catalog.Entry) bool {
		return other.Path != entry.Path && sources.isAbsent(other) && in.ingestedHash(other) == hash
	}) {
		return "", nil // it could be either one's
	}
	for name := range upwards(entry.Source) { // only the cache has the hash of an archive
		if known := in.Cache.Source(name); partsIn(known) != nil {
			former, hash = name, known.Hash
		}
	}
	if hash == "" {
		return "", nil
	}
	for _, file := range sources.Files {
		name := file.Path + strings.TrimPrefix(entry.Source, former)
		if in.Catalog.BoundTo(name) != nil || okf.IsMarkdown(file.Path) != okf.IsMarkdown(former) {
			continue
		}
		if !okf.IsMarkdown(file.Path) {
			if reads, err := in.Pipeline.Reads(ctx, file.Path); err != nil {
				return "", err
			} else if !reads {
				continue
			}
		}
		if bytes, _, err := in.Store.Read(file.Path); err == nil && hashFile(file.Path, bytes, in.Encoding) == hash {
			return name, nil
		}
	}
	return "", nil
}

// ingestedHash is that of a node's source as it was last ingested, or "".
func (in *Ingester) ingestedHash(entry *catalog.Entry) string {
	if isMasked(entry.SourceHash) {
		return in.Cache.Source(entry.Source).Hash
	}
	return entry.SourceHash
}
