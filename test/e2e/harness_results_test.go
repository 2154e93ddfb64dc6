package e2e

import "fmt"

// These types hold the parts of results that tests look at.

type (
	settings  = map[string]string
	variables = map[string][]string
	outcomes  = map[string]outcome
	counts    = map[string]int
)

type outcome struct {
	Value  string `json:"value"`
	Status string `json:"status"`
}

type finding struct {
	Text     string
	Settings settings
}

type rule struct {
	When     settings
	Outcomes outcomes
	Note     string
}

type relation struct{ Type, ID string }

type ref struct{ ID string }

type node struct {
	ID, Title, Type, Subtype, Path, Revision, Body, Note string

	Variables  variables
	Metrics    map[string]string
	Outcomes   outcomes
	Findings   []finding
	Rules      []rule
	Relations  []relation
	Backlinks  []ref
	NextCursor string `json:"next_cursor"`
}

type diagnostic struct {
	Severity, Code, Message, Remedy, Path string
	Line                                  int
}

type document struct {
	Source, ID, Path, Status, Type string

	Variables   variables
	Metrics     map[string]string
	Diagnostics []diagnostic
	FreeID      string `json:"free_id"`
}

// remarks is all that the diagnostics say.
func (d document) remarks() string { return fmt.Sprint(d.Diagnostics) }

type report struct {
	Counts    counts
	Documents []document
	Remaining int
}

// tally is the counts that are not zero.
func (r report) tally() counts {
	nonzero := counts{}
	for status, n := range r.Counts {
		if n != 0 {
			nonzero[status] = n
		}
	}
	return nonzero
}

// of returns a source's entry, or an empty one.
func (r report) of(source string) document {
	for _, d := range r.Documents {
		if d.Source == source {
			return d
		}
	}
	return document{}
}

// ids maps sources to their nodes.
func (r report) ids() map[string]string {
	ids := map[string]string{}
	for _, d := range r.Documents {
		ids[d.Source] = d.ID
	}
	return ids
}

type gap struct {
	Kind, ID, What, Why, Effect, Prompt string
	Score                               int
}

type logEntry struct{ Date, Action, ID, Title string }

type overview struct {
	NodeCount  int `json:"node_count"`
	Nodes      []ref
	Gaps       []gap
	Timeline   []logEntry
	NextCursor string `json:"next_cursor"`
}

// ids lists the nodes, sorted.
func (o overview) ids() (ids []string) {
	for _, n := range o.Nodes {
		ids = append(ids, n.ID)
	}
	return sorted(ids)
}

// gapIDs lists the gaps of one kind, in their order.
func (o overview) gapIDs(kind string) (ids []string) {
	for _, g := range o.Gaps {
		if g.Kind == kind {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

type hit struct {
	ID, Title, Path, Section, Snippet, Description, Status, Trust string

	Tags  []string
	Stale bool
}

type hits struct {
	Results    []hit
	Total      int
	Notes      []string
	NextCursor string `json:"next_cursor"`
}

// ids lists the results, in their order.
func (h hits) ids() (ids []string) {
	for _, result := range h.Results {
		ids = append(ids, result.ID)
	}
	return ids
}
