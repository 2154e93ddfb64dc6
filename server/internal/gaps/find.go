// Package gaps finds what a wiki lacks, and ranks it by how much depends on it.
package gaps

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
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
	DoubtfulType        Kind = "doubtful-type"
	UnwrittenPage       Kind = "unwritten-page"
	UnlinkedNode        Kind = "unlinked-node"
)

// Kinds lists them, the most pressing first. That order breaks ties in score.
func Kinds() []Kind {
	return []Kind{
		DanglingRelation, ConflictingSource, DeadRule, UnportedWidget, UndistilledFindings, UnexploredVariables,
		StaleSource, VanishedSource, StaleNode, DeprecatedNode, DoubtfulType, UnwrittenPage, UnverifiedNode, UnlinkedNode,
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

// Facts is what gaps depend on besides each node's own entry.
type Facts struct {
	Links  Links
	Drifts map[string]ingest.Drift
	// Widgets has the paths of the files in widgets/.
	Widgets map[string]bool
	Now     time.Time
	// Classifies is true if the team has its own types or a trained classifier.
	// Without either, most guesses are doubtful and nobody has asked for better.
	Classifies bool
}

// Find returns every gap, those with the most dependents first.
func Find(entries []*catalog.Entry, facts Facts) []Found {
	found := slices.Clone(facts.Links.missing)
	for _, entry := range entries {
		for _, kind := range kindsOf(entry, facts) {
			found = append(found, Found{kind, entry.ID, entry, facts.Links.inbound[entry.Path]})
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

func kindsOf(entry *catalog.Entry, facts Facts) (kinds []Kind) {
	drift, links := facts.Drifts[entry.Path], facts.Links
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
	add(DoubtfulType, !isDeprecated && facts.Classifies && entry.Doubtful)
	add(UnlinkedNode, !isDeprecated && !links.linked[entry.Path])
	return kinds
}
