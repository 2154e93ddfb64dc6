package wiki

import (
	"context"
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	overviewNodes    = 50
	overviewGaps     = 20
	overviewTimeline = 20
	overviewProblems = 10
)

// OverviewRequest asks for an overview.
type OverviewRequest struct {
	ID     string `json:"id,omitempty" jsonschema:"A node to open."`
	Kind   string `json:"kind,omitempty" jsonschema:"Only gaps of this kind."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result, for more nodes and gaps."`
}

// A Summary is a node in a list.
type Summary struct {
	Ref
	Type      string `json:"type"`
	Variables int32  `json:"variables,omitempty"`
	Rules     int32  `json:"rules,omitempty"`
	Findings  int32  `json:"findings,omitempty"`
	Widget    bool   `json:"widget,omitempty"`
}

func summaryOf(e *catalog.Entry) Summary {
	return Summary{Ref{e.ID, e.Title}, e.Type, e.Variables, e.Rules, e.Findings, e.Widget != ""}
}

func summariesOf(entries []*catalog.Entry) []Summary {
	summaries := make([]Summary, len(entries))
	for i, entry := range entries {
		summaries[i] = summaryOf(entry)
	}
	return summaries
}

func (w *Wiki) firstUnreadable() []okf.Diagnostic {
	unreadable := w.catalog.Unreadable()
	return unreadable[:min(len(unreadable), overviewProblems)]
}

// An Overview is what a wiki holds, what it lacks, and how it grew.
type Overview struct {
	NodeCount int       `json:"node_count"`
	Opened    *Summary  `json:"opened,omitempty"`
	Nodes     []Summary `json:"nodes"`
	GapPage
	// Timeline has the newest entries of the log, newest first.
	Timeline []store.Event `json:"timeline"`
	// Problems has the first of the files that could not be read.
	Problems   []okf.Diagnostic `json:"problems,omitempty"`
	NextCursor string           `json:"next_cursor,omitempty"`
}

// Overview returns a page of nodes and of gaps, and the latest writes.
func (w *Wiki) Overview(_ context.Context, request OverviewRequest) (*Overview, error) {
	w.catalog.Refresh()
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	all := w.catalog.All()
	overview := &Overview{NodeCount: len(all), Problems: w.firstUnreadable()}
	if request.ID != "" {
		entry, err := w.find("id", request.ID)
		if err != nil {
			return nil, err
		}
		overview.Opened = new(summaryOf(entry))
	}
	overview.Nodes = summariesOf(pageByCount(p, all, overviewNodes))
	if overview.GapPage, err = w.pageOfGaps(p, request.Kind, overviewGaps); err != nil {
		return nil, err
	}
	events, err := w.app.timeline.Events(w.store)
	if err != nil {
		overview.Problems = append(overview.Problems, catalog.Explain(w.catalog.Layout.Log(), err))
	}
	overview.Timeline, overview.NextCursor = events[:min(len(events), overviewTimeline)], p.cursor()
	return overview, nil
}

func (s Summary) describe() string {
	description := s.Ref.describe()
	if s.Type != "" {
		description += ", " + s.Type
	}
	if s.Variables+s.Rules+s.Findings > 0 {
		description += fmt.Sprintf("; variables %d, rules %d, findings %d", s.Variables, s.Rules, s.Findings)
	}
	return description
}

func (o *Overview) String() string {
	var t text
	t.line("Nodes in the wiki: %d", o.NodeCount)
	if o.NodeCount == 0 {
		t.line("Add one with ingest_document, or put files in raw/ and call ingest_folder.")
	}
	if o.Opened != nil {
		t.line("Opened %s. read_node gives its text.", o.Opened.describe())
	}
	bullets(&t, "Nodes", o.Nodes, Summary.describe)
	o.write(&t)
	bullets(&t, "Latest writes", o.Timeline, func(e store.Event) string {
		if e.Count > 0 {
			return okf.OneLine(fmt.Sprintf("%s %s of %d nodes, the last %s", e.Date, e.Action, e.Count, e.ID))
		}
		return okf.OneLine(fmt.Sprintf("%s %s %s: %s", e.Date, e.Action, e.ID, e.Title))
	})
	bullets(&t, "Not read (`okfwiki check` lists all)", o.Problems, okf.Diagnostic.Error)
	if o.NextCursor != "" {
		t.line("\nThere are more nodes or gaps: call again with cursor %q.", o.NextCursor)
	}
	return t.String()
}
