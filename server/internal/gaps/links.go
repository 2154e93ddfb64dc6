package gaps

import (
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
)

// Links is where all of a wiki's links lead.
type Links struct {
	inbound map[string][]*catalog.Entry // by path
	linked  map[string]bool
	missing []Found
}

// Trace follows every link.
func Trace(g graph.Graph) Links {
	l := Links{inbound: map[string][]*catalog.Entry{}, linked: map[string]bool{}}
	missingAt := map[string]int{}
	for _, from := range g.All() {
		for link := range from.Links {
			if to := g.Resolve(from, link); to != nil {
				if to.Path != from.Path {
					l.inbound[to.Path] = appendOnce(l.inbound[to.Path], from)
					l.linked[to.Path], l.linked[from.Path] = true, true
				}
				continue
			}
			name := g.Unwritten(from, link)
			if name == "" {
				continue
			}
			i, seen := missingAt[okf.Fold(name)]
			if !seen {
				i, missingAt[okf.Fold(name)] = len(l.missing), len(l.missing)
				l.missing = append(l.missing, Found{Kind: UnwrittenPage, ID: name})
			}
			gap := &l.missing[i]
			if gap.Dependents = appendOnce(gap.Dependents, from); link.Kind == catalog.RelationLink {
				gap.Kind, l.linked[from.Path] = DanglingRelation, true
			}
		}
	}
	return l
}

// appendOnce relies on each node's links being traced together.
func appendOnce(entries []*catalog.Entry, entry *catalog.Entry) []*catalog.Entry {
	if len(entries) > 0 && entries[len(entries)-1] == entry {
		return entries
	}
	return append(entries, entry)
}
