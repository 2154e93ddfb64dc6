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

// displayListBytes bounds each list that is cut short instead of paged.
const displayListBytes = 8000

// DisplayRequest asks for a node as an app shows it.
type DisplayRequest struct {
	ID     string `json:"id" jsonschema:"The node's id."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// A Display is all that an app needs to show a node, or one page of that.
type Display struct {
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
	HTML       string             `json:"html"`
	Widget     string             `json:"widget"`
	Outline    []render.Heading   `json:"outline"`
	Rules      []RankedRule       `json:"rules"`
	Findings   []okf.Finding      `json:"findings"`
	Relations  []ResolvedRelation `json:"relations"`
	NextCursor string             `json:"next_cursor,omitempty"`
}

// Display returns a node with its body rendered, and its widget.
func (w *Wiki) Display(_ context.Context, request DisplayRequest) (*Display, error) {
	return pageOfResult(&w.app.display, request.ID, request.Cursor, func() (*Display, error) { return w.wholeDisplay(request.ID) })
}

func (w *Wiki) wholeDisplay(id string) (*Display, error) {
	w.catalog.Refresh()
	entry, node, err := w.load("id", id)
	if err != nil {
		return nil, err
	}
	fields := node.Frontmatter
	line := func(key string) string { return okf.OneLine(okf.Truncate(fields.Text(key), maxLineBytes/4)) }
	display := &Display{
		Ref: Ref{entry.ID, entry.Title}, Type: entry.Type, Subtype: line(okf.KeySubtype),
		Path: entry.Path, Folder: strings.TrimSuffix(folderOf(w.catalog.Layout.Within(entry.Path)), "/"), Revision: node.Revision,
		Created: line(okf.KeyCreated), Description: line("description"), Tags: fitting(fields.Get("tags").Strings(), maxLineBytes),
		Source: entry.Source, Problem: node.Problem,
		Variables: fitting(fields.Variables(), displayListBytes), Metrics: fitting(metricCards(fields), displayListBytes),
		Pins: fitting(pinNames(fields), displayListBytes), Findings: fields.Findings(), Relations: w.resolveRelations(entry, fields),
	}
	display.Rules, display.Surroundings = rankRules(fields, display.Metrics), w.surroundings(entry, display.Relations)
	if len(display.Findings) > 0 {
		display.DistillPrompt = okf.Truncate(distillPrompt(entry.ID, fields), maxTextBytes)
	}
	if file := catalog.WidgetPath(entry.Widget); file != "" {
		if display.Widget, _, err = w.store.Read(file); err != nil && !store.IsMissing(err) && display.Problem == nil {
			display.Problem = new(catalog.Explain(file, err))
		}
	}
	return display, w.renderBody(display, entry, node.Body)
}

// folderOf returns a path up to and with its last slash.
func folderOf(name string) string {
	folder, _ := path.Split(name)
	return folder
}

func (w *Wiki) renderBody(display *Display, entry *catalog.Entry, body string) error {
	images := imageFinder{wiki: w, from: entry, inlineBytes: inlineImageBytes}
	rendered, err := render.HTML(render.Page{
		Body: body, Title: entry.Title, Widget: display.Widget, Image: images.find,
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
	if display.HTML, display.Outline = rendered.HTML, rendered.Outline; rendered.Partial && display.Problem == nil {
		display.Problem = &okf.Diagnostic{
			Severity: okf.SeverityWarning, Code: "shown-in-part", Path: entry.Path, Remedy: "split it, or open its file",
			Message: fmt.Sprintf("the page is shown in part: it is larger than %d MiB, or nested more than %d deep", render.MaxBodyBytes>>20, render.MaxDepth),
		}
	}
	return nil
}

// page leaves room for the rules and the widget beside a long text.
func (d *Display) page(p *pager, cursor func() string) *Display {
	page := *d
	page.HTML, page.Widget, page.Outline, page.Rules, page.Findings, page.Relations = "", "", nil, nil, nil, nil
	room := max(resultBytes-encodedSize(page), resultBytes/4)
	b := &budget{room: room - room/4}
	page.HTML = takeText(p, d.HTML, b)
	b.room += room / 4
	page.Rules = takeItems(p, d.Rules, b)
	page.Findings = takeItems(p, d.Findings, b)
	page.Relations = takeItems(p, d.Relations, b)
	page.Outline = takeItems(p, d.Outline, b)
	page.Widget = takeText(p, d.Widget, b)
	page.NextCursor = cursor()
	return &page
}

// version changes with anything that would shift the pages.
func (d *Display) version() string { return okf.HashText(d.Revision + d.HTML + d.Widget) }

func (d *Display) String() string {
	return fmt.Sprintf("%s, for the app to show. read_node gives its text.", d.describe())
}
