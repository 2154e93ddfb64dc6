package ingest

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Drift is how a node and its source have come apart.
type Drift int

// The kinds of drift.
const (
	InStep      Drift = iota
	Vanished          // the source is gone
	Changed           // the source has changed since it was ingested
	Conflicting       // and the node's text has been edited too
)

// Drifts returns, by the node's path, those that are not in step with their
// sources. It runs no plugin.
func (in *Ingester) Drifts(sources Sources) map[string]Drift {
	return in.drifts(in.Catalog.All(), sources, in.Cache.Sources())
}

// DriftsOf is [Ingester.Drifts] for a few nodes, and looks only at their sources. It
// returns false if only a listing of raw/ can tell.
func (in *Ingester) DriftsOf(entries []*catalog.Entry) (map[string]Drift, bool) {
	sources, err := readLists(in.Store)
	if err != nil {
		return nil, false
	}
	known := map[string]cache.Source{}
	for _, entry := range entries {
		if entry.Source == "" {
			continue
		}
		// A source that is missing may be a part of an archive, or in a folder that cannot be read.
		file, err := in.Store.Stat(entry.Source)
		if err != nil || sources.ignore.Excludes(entry.Source) || slices.ContainsFunc(strings.Split(entry.Source, "/"), IsLitter) {
			return nil, false
		}
		sources.Files, known[file.Path] = append(sources.Files, file), in.Cache.Source(file.Path)
	}
	slices.SortFunc(sources.Files, func(a, b store.Info) int { return strings.Compare(a.Path, b.Path) })
	return in.drifts(entries, sources, known), true
}

func (in *Ingester) drifts(entries []*catalog.Entry, sources Sources, known map[string]cache.Source) map[string]Drift {
	drifts := map[string]Drift{}
	archives := map[string]map[string]bool{}
	for _, entry := range entries {
		drift := InStep
		if file, listed := sources.FileOf(entry.Source); !listed || file.Path == entry.Source {
			drift = in.drift(entry, sources, known[entry.Source])
		} else {
			if _, seen := archives[file.Path]; !seen {
				archives[file.Path] = partsNow(file, known[file.Path])
			}
			if sources.isDropped(entry, archives[file.Path]) {
				drift = Vanished
			}
		}
		if drift != InStep {
			drifts[entry.Path] = drift
		}
	}
	return drifts
}

// partsNow returns the sources that a file holds, or nil if only an ingest can tell.
func partsNow(file store.Info, known cache.Source) map[string]bool {
	parts := partsIn(known)
	if parts == nil || !known.Stamp.Vouches(file.Stamp) {
		return nil
	}
	held := map[string]bool{}
	for _, part := range parts {
		held[part.Source] = true
	}
	return held
}

func (in *Ingester) drift(entry *catalog.Entry, sources Sources, known cache.Source) Drift {
	file, listed := sources.Find(entry.Source)
	switch {
	case !listed && sources.Vanished(entry):
		return Vanished
	case !listed || entry.SourceHash == "" && !known.Conflict || isMasked(entry.SourceHash):
		return InStep
	}
	if !known.Stamp.Vouches(file.Stamp) {
		bytes, info, err := in.Store.Read(file.Path)
		hash := hashFile(file.Path, bytes, in.Encoding)
		if err != nil || hash == "" {
			return InStep // only an ingest can tell, and it will
		}
		if hash != known.Hash {
			known = cache.Source{Hash: hash}
		}
		known.Stamp = info.Stamp
		in.Cache.PutSource(file.Path, known)
	}
	changed := entry.SourceHash != "" && known.Hash != entry.SourceHash
	switch {
	case changed && entry.Edited || known.Conflict && strings.HasSuffix(known.Verdict, entry.Revision):
		return Conflicting
	case changed:
		return Changed
	}
	return InStep
}
