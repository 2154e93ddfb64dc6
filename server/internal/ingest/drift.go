package ingest

import (
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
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
	drifts := map[string]Drift{}
	known := in.Cache.Sources()
	for _, entry := range in.Catalog.All() {
		if drift := in.drift(entry, sources, known[entry.Source]); drift != InStep {
			drifts[entry.Path] = drift
		}
	}
	return drifts
}

func (in *Ingester) drift(entry *catalog.Entry, sources Sources, known cache.Source) Drift {
	file, listed := sources.Find(entry.Source)
	switch {
	case !listed && sources.Vanished(entry):
		return Vanished
	case !listed || entry.SourceHash == "" && !known.Conflict:
		return InStep
	}
	if !known.Stamp.Vouches(file.Stamp) {
		bytes, info, err := in.Store.Read(file.Path)
		text, undecodable := decodeSource(bytes, in.Encoding)
		if err != nil || undecodable != nil {
			return InStep // only an ingest can tell, and it will
		}
		if text.hash != known.Hash {
			known = cache.Source{Hash: text.hash}
		}
		known.Stamp = info.Stamp
		in.Cache.PutSource(file.Path, known)
	}
	changed := entry.SourceHash != "" && known.Hash != entry.SourceHash
	switch {
	case changed && entry.Edited || known.Conflict && known.Verdict == in.verdict(entry.Revision):
		return Conflicting
	case changed:
		return Changed
	}
	return InStep
}
