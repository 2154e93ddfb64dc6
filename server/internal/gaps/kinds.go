package gaps

import (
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

// Facts is what gaps depend on besides the catalog.
type Facts struct {
	Drifts map[string]ingest.Drift
	// Widgets has the paths of the files in widgets/.
	Widgets map[string]bool
	Now     time.Time
	// Classifies is true if the team has its own types or a trained classifier.
	// Without either, most guesses are doubtful and nobody has asked for better.
	Classifies bool
}

// A kindSet has a bit for each of [Kinds].
type kindSet uint32

func kindsOf(p *page, facts Facts) (kinds kindSet) {
	add := func(kind Kind, applies bool) {
		if applies {
			kinds |= 1 << slices.Index(Kinds(), kind)
		}
	}
	entry, isReliedOn := p.node, len(p.dependents) > 0
	if entry == nil {
		// A node that was written a moment ago is linked to before it is known here.
		isAskedFor := isReliedOn && strings.HasPrefix(p.key, missingMark)
		add(DanglingRelation, isAskedFor && p.relations > 0)
		add(UnwrittenPage, isAskedFor && p.relations == 0)
		return kinds
	}
	drift := facts.Drifts[entry.Path]
	add(ConflictingSource, drift == ingest.Conflicting)
	add(StaleSource, drift == ingest.Changed)
	add(VanishedSource, drift == ingest.Vanished)
	add(DeadRule, entry.DeadRules > 0)
	add(UnportedWidget, entry.Unported || entry.Widget != "" && !facts.Widgets[catalog.WidgetPath(entry.Widget)])
	add(UndistilledFindings, entry.Undistilled > 0)
	add(UnexploredVariables, entry.Variables > 0 && entry.Rules+entry.Findings == 0)
	isDeprecated := strings.EqualFold(entry.Status, "deprecated")
	add(StaleNode, !isDeprecated && okf.IsPast(entry.StaleAfter, facts.Now))
	add(DeprecatedNode, isDeprecated && isReliedOn)
	add(UnverifiedNode, !isDeprecated && isReliedOn && entry.Unverified)
	add(DoubtfulType, !isDeprecated && facts.Classifies && entry.Doubtful)
	add(UnlinkedNode, !isDeprecated && !p.isLinked())
	return kinds
}
