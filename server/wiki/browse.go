package wiki

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/design"
	"github.com/okfwiki/okfwiki/server/internal/gaps"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

const (
	browseRecent   = 12
	browseTypes    = 200
	browseTimeline = 30
)

// appState is what is kept between an app's calls, to spare them work.
type appState struct {
	timeline store.Timeline
	images   imageList
	display  heldResult[*Display]
	image    heldResult[*ImagePart]
}

// BrowseParts lists what [Wiki.Browse] can give.
func BrowseParts() []string { return []string{"home", "folder", "type", "gaps", "timeline"} }

// BrowseRequest asks for one part of an app's home or sidebar.
type BrowseRequest struct {
	Part   string `json:"part"`
	Name   string `json:"name,omitempty" jsonschema:"The folder, the type, or the kind of gap."`
	ID     string `json:"id,omitempty" jsonschema:"For gaps: only those of this node."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// A Part has the fields of the one part that was asked for.
type Part struct {
	*Home
	*Listing
	*GapPage
	Timeline   []store.Event `json:"timeline,omitzero"`
	NextCursor string        `json:"next_cursor,omitempty"`
}

// Home is what an app needs before it shows anything.
type Home struct {
	Name string `json:"name"`
	// ReadOnly, and Git and Views for whether their tools are offered, are for the server to set.
	Git       bool `json:"git"`
	Views     bool `json:"views"`
	ReadOnly  bool `json:"read_only"`
	NodeCount int  `json:"node_count"`
	Totals    struct {
		Rules    int `json:"rules"`
		Findings int `json:"findings"`
	} `json:"totals"`
	// Theme is here too because hosts keep the app's page, with the theme that it had.
	Theme    design.Theme     `json:"theme"`
	Types    []TypeCount      `json:"types"`
	Recent   []Summary        `json:"recent"`
	Problems []okf.Diagnostic `json:"problems,omitempty"`
}

// A TypeCount is how many nodes have a type, which may be "".
type TypeCount struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Browse returns one part, so that what is quick never waits for what is slow.
func (w *Wiki) Browse(_ context.Context, request BrowseRequest) (*Part, error) {
	w.catalog.Refresh()
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	part := new(Part)
	switch request.Part {
	case "home":
		part.Home = w.home()
	case "folder":
		part.Listing = w.listFolder(p, request.Name)
	case "type":
		part.Listing = w.listType(p, request.Name)
	case "gaps":
		part.GapPage, err = w.browseGaps(p, request)
	case "timeline":
		part.Timeline, err = w.app.timeline.Events(w.store)
		part.Timeline = pageByCount(p, part.Timeline, browseTimeline)
	default:
		err = refuse("part", "%.100q is not a part; allowed: %s", request.Part, strings.Join(BrowseParts(), ", "))
	}
	part.NextCursor = p.cursor()
	return part, err
}

func (w *Wiki) home() *Home {
	all := w.catalog.All()
	home := &Home{Name: filepath.Base(w.Root()), NodeCount: len(all), Theme: w.Theme(), Problems: w.firstUnreadable()}
	counts := map[string]int{}
	var recent []*catalog.Entry
	for _, entry := range all {
		counts[entry.Type]++
		home.Totals.Rules += int(entry.Rules)
		home.Totals.Findings += int(entry.Findings)
		if len(recent) < browseRecent || entry.Modified > recent[browseRecent-1].Modified {
			at, _ := slices.BinarySearchFunc(recent, entry, func(a, b *catalog.Entry) int {
				return cmp.Or(cmp.Compare(b.Modified, a.Modified), -1)
			})
			recent = slices.Insert(recent, at, entry)[:min(len(recent)+1, browseRecent)]
		}
	}
	types := make([]TypeCount, 0, len(counts))
	for name, count := range counts {
		types = append(types, TypeCount{name, count})
	}
	slices.SortFunc(types, func(a, b TypeCount) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name)) })
	home.Types, home.Recent = types[:min(len(types), browseTypes)], summariesOf(recent)
	return home
}

func (w *Wiki) browseGaps(p *pager, request BrowseRequest) (*GapPage, error) {
	if request.ID == "" {
		page, err := w.pageOfGaps(p, request.Name, overviewGaps)
		return &page, err
	}
	var found []gaps.Found
	err := w.withGaps(func(list *gaps.List) { found = slices.Collect(list.Find("", request.ID, 0)) })
	page := &GapPage{Gaps: w.explainAll(found), GapCount: len(found), GapCounts: map[gaps.Kind]int{}}
	for _, gap := range found {
		page.GapCounts[gap.Kind]++
	}
	return page, err
}

// Theme compiles the root's DESIGN.md as it is now.
func (w *Wiki) Theme() design.Theme {
	text, _, err := w.store.Read(design.File)
	switch {
	case store.IsMissing(err):
		return design.Default()
	case err != nil:
		problem := catalog.Explain(design.File, err)
		problem.Message = "the file cannot be read: " + problem.Message
		return design.Fallback(problem)
	}
	return design.Compile(text)
}

func (*Part) String() string {
	return "A part of the wiki, for the app to show. open_wiki gives an overview."
}
