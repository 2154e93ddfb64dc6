package ingest

import (
	"cmp"
	"path"
	"strconv"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// names hands out paths and ids that are free on every system, which is to say
// after [okf.Fold]. It remembers those that are not in the catalog yet.
type names struct {
	catalog *catalog.Catalog
	store   *store.Store
	given   map[*catalog.Index]map[string]bool
	widgets map[string]bool // the files in widgets/, once one is needed
}

func newNames(nodes *catalog.Catalog, files *store.Store) *names {
	return &names{catalog: nodes, store: files, given: map[*catalog.Index]map[string]bool{catalog.ByID: {}, catalog.ByPlace: {}, catalog.ByWidget: {}}}
}

func (n *names) taken(index *catalog.Index, name string) bool {
	return n.given[index][okf.Fold(name)] || n.catalog.Count(index, name) > 0
}

// firstFree returns the name, or else the first of name-2, name-3… that is free.
func firstFree(name, separator string, taken func(string) bool) string {
	candidate := name
	for i := 2; taken(candidate); i++ {
		candidate = name + separator + strconv.Itoa(i)
	}
	return candidate
}

func (n *names) claim(index *catalog.Index, name, separator string, reserved func(string) bool) string {
	name = firstFree(name, separator, func(name string) bool { return n.taken(index, name) || reserved != nil && reserved(name) })
	n.given[index][okf.Fold(name)] = true
	return name
}

// nodePath takes a source's path within raw/.
func (n *names) nodePath(source string) (string, error) {
	layout := n.catalog.Layout
	stem := path.Join(layout.Pages, okf.Stem(source))
	if !layout.MayHoldNodes(path.Dir(stem)) {
		return "", okf.Diagnostic{Code: "reserved-folder", Message: "its node would be in " + path.Dir(stem) + ", which holds no nodes", Remedy: "rename the folder"}
	}
	return n.claim(catalog.ByPlace, stem, "-", func(stem string) bool { return !layout.IsNode(stem + ".md") }) + ".md", nil
}

func (n *names) id(wanted, otherwise string) string {
	if wanted == "" || n.taken(catalog.ByID, wanted) {
		wanted = otherwise
	}
	return n.claim(catalog.ByID, wanted, "-", nil)
}

func (n *names) widgetID(nodeID string) string {
	if n.widgets == nil {
		n.widgets = foldedNames(n.store, store.WidgetsDir)
	}
	return n.claim(catalog.ByWidget, "Widget_"+cmp.Or(okf.Slug(nodeID, "_"), "node"), "_", func(id string) bool {
		return n.widgets[okf.Fold(catalog.WidgetPath(id))]
	})
}

// foldedNames returns the paths in use in one folder.
func foldedNames(files *store.Store, dir string) map[string]bool {
	used := map[string]bool{}
	for _, name := range files.Names(dir) {
		used[okf.Fold(path.Join(dir, name))] = true
	}
	return used
}
