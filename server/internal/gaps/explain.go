package gaps

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A Gap is something that a wiki lacks, in words.
type Gap struct {
	Kind Kind `json:"kind"`
	// ID is that of the node, or of the page that is missing.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Score is one more than the number of nodes that depend on it.
	Score int `json:"score"`
	// Dependents has the ids of the first few of those.
	Dependents []string `json:"dependents,omitempty"`
	// Suggestions has the ids of likely links, for an unlinked node.
	Suggestions []string `json:"suggestions,omitempty"`

	What   string `json:"what"`
	Why    string `json:"why"`
	Effect string `json:"effect"`
	Prompt string `json:"prompt"`
}

// A wording has {id}, {source} and {from} where those go.
type wording struct{ what, why, effect, prompt string }

func (f Found) wording() wording {
	switch f.Kind {
	case DanglingRelation, UnwrittenPage:
		return wording{
			"{id} is linked to from {from}, but there is no such page.",
			"Readers who follow the link find nothing.",
			"The links start to work.",
			"Read {from} with read_node to see what is expected of {id}. Draft that page with me, then add it with ingest_document and the id {id}.",
		}
	case ConflictingSource:
		return wording{
			"{id} was edited by hand, and its source {source} has changed too.",
			"Ingest writes nothing to it until someone chooses.",
			"The node follows its source again.",
			"Run ingest_folder on {source} with dry_run and show me the difference. Then run it with on_conflict set to overwrite or keep, as I decide.",
		}
	case DeadRule:
		return wording{
			"{id} has " + count(int(f.Node.DeadRules), "rule") + " whose `when` is outside its variables.",
			"No slider setting can show what such a rule knows.",
			"That knowledge shows again.",
			"Read {id} with read_node. Record each rule that cannot fire again with record_rule, in terms of the current variables, and retract the old one.",
		}
	case UnportedWidget:
		return wording{
			"{id} names or holds a widget that is not installed.",
			"Readers get the text without the part they could try.",
			"The widget shows on the page.",
			"Read {id} with read_node. Write its widget as self-contained HTML (inline style and script, nothing loaded from outside) in a fence marked `html widget`, and send the whole page to ingest_document with the id {id}.",
		}
	case UndistilledFindings:
		return wording{
			"{id} has " + count(int(f.Node.Undistilled), "finding") + " with no rule for the same settings.",
			"A finding has to be read; a rule shows itself when the sliders move.",
			"The sliders teach what was found.",
			"Read {id} with read_node, and turn the findings that no rule covers into rules with record_rule. Use only what the findings and the text support.",
		}
	case UnexploredVariables:
		return wording{
			"{id} has " + count(int(f.Node.Variables), "variable") + ", but no rule or finding.",
			"Its sliders change nothing.",
			"The outcomes start to follow the sliders.",
			"Read {id} with read_node and go through its most telling settings with me. Record what we learn with record_finding, and what holds in general with record_rule.",
		}
	case StaleSource:
		return wording{
			"{source} has changed since {id} was made from it.",
			"The wiki gives out an old version.",
			"The node is current, and keeps its findings, rules and relations.",
			"Run ingest_folder on {source} and tell me what changed.",
		}
	case VanishedSource:
		return wording{
			"The source of {id}, {source}, is gone.",
			"The node may describe something that was withdrawn.",
			"The node has a source again, or no longer misleads.",
			"Read {id} with read_node and ask me whether it still holds. If so, store its text again with ingest_document and the id {id}; if not, delete the node.",
		}
	case StaleNode:
		return wording{
			"{id} is past its stale_after, " + okf.Truncate(f.Node.StaleAfter, 40) + ".",
			"Its author asked that it not be trusted beyond that day.",
			"It can be relied on again.",
			"Read {id} with read_node and check with me what still holds. Update it, and set a new stale_after.",
		}
	default:
		return wording{
			"{id} links to no page, and none links to it.",
			"Nobody comes upon it from a related topic.",
			"It can be reached from its neighbours.",
			"Read {id} with read_node, find the pages that it relates to, and connect them with link_nodes.",
		}
	}
}

// Explain puts a gap into words. Names are quoted, so that in a prompt they read
// as names whatever a document made them say.
func (f Found) Explain(suggestions []string) Gap {
	const shownDependents, maxNameBytes = 5, 300
	gap := Gap{Kind: f.Kind, ID: okf.Truncate(f.ID, maxNameBytes), Score: 1 + len(f.Dependents), Suggestions: suggestions}
	for _, dependent := range f.Dependents[:min(len(f.Dependents), shownDependents)] {
		gap.Dependents = append(gap.Dependents, dependent.ID)
	}
	source := ""
	if gap.Title = gap.ID; f.Node != nil {
		gap.Title, source = f.Node.Title, f.Node.Source
	}
	from := quoteAll(gap.Dependents[:min(len(gap.Dependents), 2)])
	if more := len(f.Dependents) - 2; more > 0 {
		from += fmt.Sprintf(" and %d more", more)
	}
	fill := strings.NewReplacer("{id}", strconv.Quote(gap.ID), "{source}", strconv.Quote(source), "{from}", from).Replace
	words := f.wording()
	gap.What, gap.Why, gap.Effect, gap.Prompt = fill(words.what), words.why, words.effect, fill(words.prompt)
	if len(f.Dependents) > 0 {
		gap.Why += " It is linked to from " + count(len(f.Dependents), "node") + "."
	}
	if len(suggestions) > 0 {
		gap.Prompt += " Likely ones: " + quoteAll(suggestions) + "."
	}
	return gap
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
