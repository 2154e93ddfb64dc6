package wiki

import (
	"context"
	"fmt"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// ViewRequest asks for a node as an app shows it.
type ViewRequest struct {
	ID string `json:"id" jsonschema:"The node's id."`
}

// A View is all that an app needs to show a node.
type View struct {
	Ref
	Type      string            `json:"type"`
	Subtype   string            `json:"subtype,omitempty"`
	Path      string            `json:"path"`
	Revision  string            `json:"revision"`
	HTML      string            `json:"html"`
	Widget    string            `json:"widget,omitempty"`
	Variables okf.Variables     `json:"variables,omitempty"`
	Metrics   map[string]string `json:"metrics"`
	Rules     []okf.Rule        `json:"rules"`
	Findings  []okf.Finding     `json:"findings"`
	Relations []okf.Relation    `json:"relations"`
	Links     []Ref             `json:"links"`
	Backlinks []Ref             `json:"backlinks"`
}

// View returns a node with its body rendered, and its widget.
func (w *Wiki) View(_ context.Context, request ViewRequest) (*View, error) {
	w.catalog.Refresh()
	entry, node, err := w.load("id", request.ID)
	if err != nil {
		return nil, err
	}
	fields := node.Frontmatter
	view := &View{
		Ref: Ref{entry.ID, entry.Title}, Type: entry.Type, Subtype: fields.Text(okf.KeySubtype), Path: entry.Path, Revision: node.Revision,
		Variables: fields.Variables(), Metrics: fields.Metrics(), Rules: fields.Rules(), Findings: fields.Findings(), Relations: fields.Relations(),
		Links: refsTo(w.graph.Outlinks(entry)), Backlinks: refsTo(w.graph.Backlinks(entry)),
	}
	if view.HTML, err = okf.HTML(node.Body); err != nil {
		return nil, fmt.Errorf("%s: %w", entry.Path, err)
	}
	if file := catalog.WidgetPath(entry.Widget); file != "" {
		if view.Widget, _, err = w.store.Read(file); err != nil && !store.IsMissing(err) {
			return nil, err
		}
	}
	return view, nil
}

func (v *View) String() string {
	return fmt.Sprintf("%s, for the app to show. read_node gives its text.", v.describe())
}
