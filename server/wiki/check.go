package wiki

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/pipeline"
	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A CheckReport is all that is wrong with a wiki, by path and line.
type CheckReport struct {
	NodeCount   int              `json:"node_count"`
	Errors      int              `json:"errors"`
	Warnings    int              `json:"warnings"`
	Diagnostics []okf.Diagnostic `json:"diagnostics"`
}

// NewCheckReport sorts and counts diagnostics.
func NewCheckReport(nodeCount int, found ...okf.Diagnostic) *CheckReport {
	slices.SortStableFunc(found, func(a, b okf.Diagnostic) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	report := &CheckReport{NodeCount: nodeCount, Diagnostics: make([]okf.Diagnostic, len(found))}
	for i, diagnostic := range found {
		diagnostic.Line = max(diagnostic.Line, 1)
		if report.Diagnostics[i] = diagnostic; diagnostic.Severity == okf.SeverityError {
			report.Errors++
		} else {
			report.Warnings++
		}
	}
	return report
}

// Check validates the configuration, the plugins, the data, and every node with its
// rules, links, views and widget. It writes nothing.
func (w *Wiki) Check(ctx context.Context) (*CheckReport, error) {
	w.catalog.Refresh()
	found := slices.Concat(w.catalog.Unreadable(), w.Theme().Problems, w.checkPlugins(ctx), w.checkData(ctx))
	// The widget stage knows what a widget may not do, so it is asked.
	widgets := pipeline.New(w.builtInSpecs("widget"))
	defer widgets.Close()

	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	entries := w.catalog.All()
	for _, entry := range entries {
		group.Go(func() error {
			problems := w.checkNode(ctx, entry, widgets)
			mu.Lock()
			defer mu.Unlock()
			found = append(found, problems...)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return NewCheckReport(len(entries), found...), nil
}

func (w *Wiki) checkNode(ctx context.Context, entry *catalog.Entry, widgets *pipeline.Pipeline) []okf.Diagnostic {
	node, err := w.catalog.Read(entry)
	if err != nil {
		return []okf.Diagnostic{catalog.Explain(entry.Path, err)}
	}
	found := slices.Concat(node.Validate(), node.DeadRules(), w.checkLinks(entry, node), w.checkPins(ctx, node))
	if owner := w.catalog.WithID(entry.ID); owner != nil && owner.Path != entry.Path {
		found = append(found, okf.Diagnostic{
			Severity: okf.SeverityError, Code: "duplicate-id", Line: node.Line(okf.KeyID),
			Message: fmt.Sprintf("%s has the id %q too", owner.Path, entry.ID), Remedy: "give one of them another `id`",
		})
	}
	if entry.Widget != "" {
		found = append(found, w.checkWidget(ctx, entry, node, widgets)...)
	}
	for i := range found {
		found[i].Path = cmp.Or(found[i].Path, entry.Path)
	}
	return found
}

func (w *Wiki) checkLinks(entry *catalog.Entry, node *catalog.Node) (found []okf.Diagnostic) {
	check := func(link catalog.Link, line int, code string) {
		if w.graph.Resolve(entry, link) == nil && w.graph.Unwritten(entry, link) != "" {
			found = append(found, okf.Diagnostic{
				Severity: okf.SeverityWarning, Code: code, Line: line,
				Message: fmt.Sprintf("%q leads to no page", link.Target), Remedy: "write that page, or mend the link",
			})
		}
	}
	for i, relation := range node.Frontmatter.Get(okf.KeyRelations).Entries() {
		check(relationLink(okf.RelationOf(relation)), node.Line(okf.KeyRelations, i), "dangling-relation")
	}
	for _, field := range node.Frontmatter.Without(okf.KeyRelations) {
		for _, link := range (okf.Fields{field}).Links() {
			check(catalog.LinkOf(link), node.Line(field.Key), "broken-link")
		}
	}
	for _, link := range okf.ParseOutline(node.Body, node.BodyLine).Links {
		check(catalog.LinkOf(link), link.Line, "broken-link")
	}
	return found
}

func (w *Wiki) checkWidget(ctx context.Context, entry *catalog.Entry, node *catalog.Node, widgets *pipeline.Pipeline) []okf.Diagnostic {
	problem := okf.Diagnostic{Severity: okf.SeverityError, Code: "invalid-widget-id", Line: node.Line(okf.KeyWidget)}
	file := catalog.WidgetPath(entry.Widget)
	if file == "" {
		problem.Message, problem.Remedy = fmt.Sprintf("the widgetId %q is not a plain file name", entry.Widget), "use letters, digits and _"
		return []okf.Diagnostic{problem}
	}
	html, _, err := w.store.Read(file)
	if err != nil && !store.IsMissing(err) {
		return []okf.Diagnostic{catalog.Explain(file, err)}
	} else if err != nil {
		problem.Severity, problem.Code = okf.SeverityWarning, "unported-widget"
		problem.Message, problem.Remedy = "its widget "+file+" is missing", "add that file, or remove widgetId"
		return []okf.Diagnostic{problem}
	}
	doc := stage.Document{Path: file, Outline: okf.Outline{Fences: []okf.Fence{{Info: "html widget", Code: html}}}}
	proposals, err := widgets.Run(ctx, []stage.Document{doc})
	if err != nil {
		return []okf.Diagnostic{catalog.Explain(file, err)}
	}
	found := proposals[0].Diagnostics
	for i := range found {
		found[i].Severity = okf.SeverityError
	}
	return found
}

func (r *CheckReport) String() string {
	var t text
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Severity != okf.SeverityError {
			diagnostic.Message = "warning: " + diagnostic.Message
		}
		t.line("%s", diagnostic.Error())
	}
	t.line("nodes: %d, errors: %d, warnings: %d", r.NodeCount, r.Errors, r.Warnings)
	return t.String()
}
