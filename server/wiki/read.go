package wiki

import (
	"context"
	"encoding/json"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// A page of a node stays under what hosts pass on to a model in one result.
const (
	pageBodyBytes   = 20_000
	pageListBytes   = 4000
	pageRecordBytes = 8000 // of findings, and of rules
	// Shorter bodies are quicker read than their outlines.
	outlineFromBytes = 4000
)

// ReadRequest asks for a node.
type ReadRequest struct {
	ID       string       `json:"id" jsonschema:"The node's id."`
	Section  string       `json:"section,omitempty" jsonschema:"A heading from the outline, to get that section alone."`
	Settings okf.Settings `json:"settings,omitempty" jsonschema:"An option for some or all variables, to get the outcomes under them."`
	Cursor   string       `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result, with the same other arguments."`
}

// A Page is a node, or one page of a long one.
type Page struct {
	Ref
	Type     string `json:"type"`
	Subtype  string `json:"subtype,omitempty"`
	Path     string `json:"path"`
	Revision string `json:"revision"`
	// Frontmatter has the keys that have no field here.
	Frontmatter json.RawMessage `json:"frontmatter,omitempty"`
	// Problem is set if the node can be read but not written.
	Problem string `json:"problem,omitempty"`

	Body    string   `json:"body"`
	Outline []string `json:"outline,omitempty"`

	Variables map[string][]string    `json:"variables"`
	Metrics   map[string]string      `json:"metrics"`
	Outcomes  map[string]okf.Outcome `json:"outcomes,omitzero"`
	Note      string                 `json:"note,omitempty"`

	Findings  []okf.Finding  `json:"findings"`
	Rules     []okf.Rule     `json:"rules"`
	Relations []okf.Relation `json:"relations"`
	Backlinks []Ref          `json:"backlinks"`
	Views     []PinnedView   `json:"views,omitempty"`

	// Totals has the full size of each part, when some is left for NextCursor.
	Totals     map[string]int `json:"totals,omitempty"`
	NextCursor string         `json:"next_cursor,omitempty"`
}

// Read returns a node's text and what has been recorded on it.
func (w *Wiki) Read(ctx context.Context, request ReadRequest) (*Page, error) {
	w.catalog.Refresh()
	entry, node, err := w.load("id", request.ID)
	if err != nil {
		return nil, err
	}
	fields := node.Frontmatter
	page := newPage(entry, node)
	if request.Settings != nil {
		if err := fields.Variables().Check(request.Settings); err != nil {
			return nil, refuse("settings", "%v", err)
		}
		page.Outcomes, page.Note = fields.Outcomes(request.Settings)
	}
	body, outline, pinned := node.Body, []string(nil), []PinnedView(nil)
	if request.Section != "" {
		section, err := findSection(body, request.Section)
		if err != nil {
			return nil, err
		}
		body = body[section.Start:section.End]
	} else if pinned = w.drawPins(ctx, fields); len(body) >= outlineFromBytes {
		outline = outlineOf(okf.Sections(body))
	}

	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	findings, rules, relations, backlinks := fields.Findings(), fields.Rules(), fields.Relations(), refsTo(w.graph.Backlinks(entry))
	page.Body = pageOfText(p, body)
	page.Outline = pageBySize(p, outline, pageListBytes)
	page.Findings = pageBySize(p, findings, pageRecordBytes)
	page.Rules = pageBySize(p, rules, pageRecordBytes)
	page.Relations = pageBySize(p, relations, pageListBytes)
	page.Backlinks = pageBySize(p, backlinks, pageListBytes)
	page.Views = pageBySize(p, pinned, pageBodyBytes)
	if page.NextCursor = p.cursor(); page.NextCursor != "" {
		page.Totals = map[string]int{
			"body_bytes": len(body), "outline": len(outline), "findings": len(findings),
			"rules": len(rules), "relations": len(relations), "backlinks": len(backlinks), "views": len(pinned),
		}
	}
	return page, nil
}

func newPage(entry *catalog.Entry, node *catalog.Node) *Page {
	fields := node.Frontmatter
	page := &Page{
		Ref: Ref{entry.ID, entry.Title}, Type: entry.Type, Subtype: fields.Text(okf.KeySubtype), Path: entry.Path, Revision: node.Revision,
		Variables: optionsByName(fields), Metrics: fields.Metrics(),
	}
	if node.Problem != nil {
		page.Problem = node.Problem.Error()
	}
	others := fields.Without(append(okf.RecordedKeys(),
		okf.KeyID, okf.KeyTitle, okf.KeyType, okf.KeySubtype, okf.KeyVariables, okf.KeyMetrics, okf.KeyIngested)...)
	size := 0
	for i, field := range others {
		if size += len(field.Value.String()); size > pageListBytes {
			others[i].Value = okf.Text("(left out for its size; see the file)")
		}
	}
	if len(others) > 0 {
		page.Frontmatter = okf.Map(others...).AppendJSON(nil)
	}
	return page
}

func optionsByName(fields okf.Fields) map[string][]string {
	options := map[string][]string{}
	for _, variable := range fields.Variables() {
		options[variable.Name] = variable.Options
	}
	return options
}
