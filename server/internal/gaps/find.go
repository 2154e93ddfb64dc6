// Package gaps finds what a wiki lacks, and ranks it by how much depends on it.
package gaps

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/graph"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
)

// A Kind is a kind of gap.
type Kind string

// The kinds of gap.
const (
	DanglingRelation    Kind = "dangling-relation"
	ConflictingSource   Kind = "conflicting-source"
	DeadRule            Kind = "rule-cannot-fire"
	UnportedWidget      Kind = "unported-widget"
	UndistilledFindings Kind = "undistilled-findings"
	UnexploredVariables Kind = "unexplored-variables"
	StaleSource         Kind = "stale-source"
	VanishedSource      Kind = "vanished-source"
	StaleNode           Kind = "stale-node"
	DeprecatedNode      Kind = "deprecated-node"
	UnverifiedNode      Kind = "unverified-node"
	UnwrittenPage       Kind = "unwritten-page"
	UnlinkedNode        Kind = "unlinked-node"
)

// Kinds lists them, the most pressing first. That order breaks ties in score.
func Kinds() []Kind {
	return []Kind{
		DanglingRelation, ConflictingSource, DeadRule, UnportedWidget, UndistilledFindings, UnexploredVariables,
		StaleSource, VanishedSource, StaleNode, DeprecatedNode, UnwrittenPage, UnverifiedNode, UnlinkedNode,
	}
}

// A Found is a gap before it is put into words, which few of them ever are.
type Found struct {
	Kind Kind
	ID   string
	// Node is nil for a page that is missing.
	Node *catalog.Entry
	// Dependents link to the node, or to the missing page.
	Dependents []*catalog.Entry
}

// Facts is what gaps depend on besides the nodes.
type Facts struct {
	Drifts map[string]ingest.Drift
	// Widgets has the paths of the files in widgets/.
	Widgets map[string]bool
	Now     time.Time
}

// Find returns every gap, those with the most dependents first.
func Find(g graph.Graph, facts Facts) []Found {
	entries := g.All()
	links := traceLinks(g, entries)
	found := links.missing
	for _, entry := range entries {
		for _, kind := range kindsOf(entry, facts, links) {
			found = append(found, Found{kind, entry.ID, entry, links.inbound[entry.Path]})
		}
	}
	kinds := Kinds()
	slices.SortStableFunc(found, func(a, b Found) int {
		if order := cmp.Compare(len(b.Dependents), len(a.Dependents)); order != 0 || a.Kind == b.Kind {
			return order
		}
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	})
	return found
}

func kindsOf(entry *catalog.Entry, facts Facts, links links) (kinds []Kind) {
	drift := facts.Drifts[entry.Path]
	add := func(kind Kind, applies bool) {
		if applies {
			kinds = append(kinds, kind)
		}
	}
	add(ConflictingSource, drift == ingest.Conflicting)
	add(StaleSource, drift == ingest.Changed)
	add(VanishedSource, drift == ingest.Vanished)
	add(DeadRule, entry.DeadRules > 0)
	add(UnportedWidget, entry.Unported || entry.Widget != "" && !facts.Widgets[catalog.WidgetPath(entry.Widget)])
	add(UndistilledFindings, entry.Undistilled > 0)
	add(UnexploredVariables, entry.Variables > 0 && entry.Rules+entry.Findings == 0)
	isDeprecated, isReliedOn := strings.EqualFold(entry.Status, "deprecated"), len(links.inbound[entry.Path]) > 0
	add(StaleNode, !isDeprecated && okf.IsPast(entry.StaleAfter, facts.Now))
	add(DeprecatedNode, isDeprecated && isReliedOn)
	add(UnverifiedNode, !isDeprecated && isReliedOn && entry.Unverified)
	add(UnlinkedNode, !isDeprecated && !links.linked[entry.Path])
	return kinds
}

type links struct {
	inbound map[string][]*catalog.Entry // by path
	linked  map[string]bool
	missing []Found
}

func traceLinks(g graph.Graph, entries []*catalog.Entry) links {
	l := links{inbound: map[string][]*catalog.Entry{}, linked: map[string]bool{}}
	missingAt := map[string]int{}
	for _, from := range entries {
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
