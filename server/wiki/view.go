package wiki

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/render"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// ViewRequest asks for a node as an app shows it.
type ViewRequest struct {
	ID     string `json:"id" jsonschema:"The node's id."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// A View is all that an app needs to show a node, or one page of that.
type View struct {
	Ref
	Type        string   `json:"type"`
	Subtype     string   `json:"subtype,omitempty"`
	Path        string   `json:"path"`
	Folder      string   `json:"folder"`
	Revision    string   `json:"revision"`
	Created     string   `json:"created,omitempty"`
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Source      string   `json:"source,omitempty"`
	// Problem is set if the node cannot be written, or not shown whole.
	Problem *okf.Diagnostic `json:"problem,omitempty"`

	Variables []okf.Variable `json:"variables"`
	// Metrics are the cards to show where no rule matches.
	Metrics       []Card `json:"metrics"`
	DistillPrompt string `json:"distill_prompt,omitempty"`
	// Pins has the names of the node's pinned views, for get_view.
	Pins []string `json:"pinned_views,omitempty"`
	Surroundings

	// Each page has the next part of these.
	HTML       string           `json:"html"`
	Widget     string           `json:"widget"`
	Outline    []render.Heading `json:"outline"`
	Rules      []RankedRule     `json:"rules"`
	Findings   []okf.Finding    `json:"findings"`
	Relations  []RelationView   `json:"relations"`
	NextCursor string           `json:"next_cursor,omitempty"`
}

// View returns a node with its body rendered, and its widget.
func (w *Wiki) View(_ context.Context, request ViewRequest) (*View, error) {
	return pageOfResult(&w.app.view, request.ID, request.Cursor, func() (*View, error) { return w.wholeView(request.ID) })
}

func (w *Wiki) wholeView(id string) (*View, error) {
	w.catalog.Refresh()
	entry, node, err := w.load("id", id)
	if err != nil {
		return nil, err
	}
	fields := node.Frontmatter
	line := func(key string) string { return okf.OneLine(okf.Truncate(fields.Text(key), maxLineBytes/4)) }
	view := &View{
		Ref: Ref{entry.ID, entry.Title}, Type: entry.Type, Subtype: line(okf.KeySubtype),
		Path: entry.Path, Folder: strings.TrimSuffix(folderOf(w.catalog.Layout.Within(entry.Path)), "/"), Revision: node.Revision,
		Created: line(okf.KeyCreated), Description: line("description"), Tags: fitting(fields.Get("tags").Strings(), maxLineBytes),
		Source: entry.Source, Problem: node.Problem,
		Variables: fitting(fields.Variables(), viewListBytes), Metrics: fitting(metricCards(fields), viewListBytes),
		Pins: fitting(pinNames(fields), viewListBytes), Findings: fields.Findings(), Relations: w.relationViews(entry, fields),
	}
	view.Rules, view.Surroundings = rankRules(fields, view.Metrics), w.surroundings(entry, view.Relations)
	if len(view.Findings) > 0 {
		view.DistillPrompt = okf.Truncate(distillPrompt(entry.ID, fields), maxTextBytes)
	}
	if file := catalog.WidgetPath(entry.Widget); file != "" {
		if view.Widget, _, err = w.store.Read(file); err != nil && !store.IsMissing(err) && view.Problem == nil {
			view.Problem = new(catalog.Explain(file, err))
		}
	}
	return view, w.renderBody(view, entry, node.Body)
}

// folderOf returns a path up to and with its last slash.
func folderOf(name string) string {
	folder, _ := path.Split(name)
	return folder
}

func (w *Wiki) renderBody(view *View, entry *catalog.Entry, body string) error {
	images := imageFinder{wiki: w, from: entry, inlineBytes: inlineImageBytes}
	rendered, err := render.HTML(render.Page{
		Body: body, Title: entry.Title, Widget: view.Widget, Image: images.find,
		Resolve: func(link okf.Link) render.Target {
			if to := w.graph.Resolve(entry, catalog.LinkOf(link)); to != nil {
				return render.Target{Node: to.ID}
			}
			return render.Target{Missing: w.graph.Unwritten(entry, catalog.LinkOf(link))}
		},
	})
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Path, err)
	}
	if view.HTML, view.Outline = rendered.HTML, rendered.Outline; rendered.Partial && view.Problem == nil {
		view.Problem = &okf.Diagnostic{
			Severity: okf.SeverityWarning, Code: "shown-in-part", Path: entry.Path, Remedy: "split it, or open its file",
			Message: fmt.Sprintf("the page is shown in part: it is larger than %d MiB, or nested more than %d deep", render.MaxBodyBytes>>20, render.MaxDepth),
		}
	}
	return nil
}

// page leaves room for the rules and the widget beside a long text.
func (v *View) page(p *pager, cursor func() string) *View {
	page := *v
	page.HTML, page.Widget, page.Outline, page.Rules, page.Findings, page.Relations = "", "", nil, nil, nil, nil
	room := max(resultBytes-encodedSize(page), resultBytes/4)
	b := &budget{room: room - room/4}
	page.HTML = takeText(p, v.HTML, b)
	b.room += room / 4
	page.Rules = takeItems(p, v.Rules, b)
	page.Findings = takeItems(p, v.Findings, b)
	page.Relations = takeItems(p, v.Relations, b)
	page.Outline = takeItems(p, v.Outline, b)
	page.Widget = takeText(p, v.Widget, b)
	page.NextCursor = cursor()
	return &page
}

// version changes with anything that would shift the pages.
func (v *View) version() string { return okf.HashText(v.Revision + v.HTML + v.Widget) }

func (v *View) String() string {
	return fmt.Sprintf("%s, for the app to show. read_node gives its text.", v.describe())
}
