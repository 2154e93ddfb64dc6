// Package graph makes one graph of a wiki's relations, markdown links and
// wikilinks.
//
// No edge is stored. A link is resolved when it is asked about, from the
// catalog's indexes, so a new or renamed page needs nothing to be invalidated.
package graph

import (
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// A Graph is a view of a catalog.
type Graph struct{ *catalog.Catalog }

// folderPages are the pages that a link to their folder means.
var folderPages = []string{"README", "index", "_index"}

func isFolderPage(place string) bool {
	return slices.ContainsFunc(folderPages, func(page string) bool { return strings.EqualFold(page, path.Base(place)) })
}

// byFolderName finds folders' pages by the last name of their folder.
var byFolderName = &catalog.Index{Keys: func(entry *catalog.Entry, yield func(string)) {
	catalog.ByPlace.Keys(entry, func(place string) {
		if isFolderPage(place) {
			yield(path.Base(path.Dir(place)))
		}
	})
}}

// Resolve returns the node that a link leads to, or nil.
func (g Graph) Resolve(from *catalog.Entry, link catalog.Link) *catalog.Entry {
	if entry := g.byCurrentName(from, link); entry != nil {
		return entry
	}
	// A move cannot rewrite the links in sources, which come back with an ingest.
	name := okf.Stem(link.Target)
	if link.Kind == catalog.MarkdownLink && strings.HasPrefix(name, "/") {
		name = path.Join(g.Layout.Pages, name)
	} else if link.Kind == catalog.MarkdownLink {
		name = path.Join(path.Dir(from.Path), name)
	}
	return nearest(from, g.Find(catalog.ByFormerName, name))
}

func (g Graph) byCurrentName(from *catalog.Entry, link catalog.Link) *catalog.Entry {
	switch {
	case link.Kind == catalog.RelationLink:
		if entry := g.WithID(link.Target); entry != nil {
			return entry
		}
		return g.byName(from, relationTarget(link.Target))
	case link.Kind == catalog.WikiLink:
		return g.byName(from, link.Target)
	case strings.HasPrefix(link.Target, "/"):
		return g.fromTop(from, link.Target)
	}
	return g.beside(from, link.Target)
}

// relationTarget allows for `id: "[[Page]]"`, which is how a vault links.
func relationTarget(id string) string {
	if links := (okf.Fields{{Value: okf.Text(id)}}).Links(); len(links) > 0 {
		return links[0].Target
	}
	return id
}

// folders returns where a node's relative links start. Its source's folder is
// first, because that is where the links were written.
func folders(entry *catalog.Entry) []string {
	if entry.Source == "" {
		return []string{path.Dir(entry.Path)}
	}
	return []string{path.Dir(entry.Source), path.Dir(entry.Path)}
}

func (g Graph) beside(from *catalog.Entry, target string) *catalog.Entry {
	for _, folder := range folders(from) {
		if entry := g.at(path.Join(folder, target)); entry != nil {
			return entry
		}
	}
	return nil
}

// fromTop resolves "/a/b.md". The top may be the wiki's, or that of a bundle or
// site which was put into it as a folder, so the nearest that fits is taken.
func (g Graph) fromTop(from *catalog.Entry, target string) *catalog.Entry {
	// Most such links in a site's pages lead out of the wiki, which their last name shows at once.
	if name := path.Base(path.Clean(okf.Stem(target))); name != "/" && !strings.Contains(target, "..") &&
		g.Count(catalog.ByName, name)+g.Count(byFolderName, name) == 0 {
		return nil
	}
	if entry := g.at(path.Join(g.Layout.Pages, target)); entry != nil {
		return entry
	}
	for _, folder := range folders(from) {
		for ; ; folder = path.Dir(folder) {
			if entry := g.at(path.Join(folder, target)); entry != nil {
				return entry
			}
			if folder == "." {
				break
			}
		}
	}
	return nil
}

// at returns the node whose file or source has the path, or its folder's page.
func (g Graph) at(name string) *catalog.Entry {
	stem := okf.Stem(name)
	if found := g.Find(catalog.ByPlace, stem); len(found) > 0 {
		exact := slices.IndexFunc(found, func(e *catalog.Entry) bool { return okf.Stem(e.Source) == stem || okf.Stem(e.Path) == stem })
		return found[max(exact, 0)]
	}
	if stem != name {
		return nil
	}
	for _, page := range folderPages {
		if found := g.Find(catalog.ByPlace, path.Join(name, page)); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// byName resolves a wikilink: as a path, then as the end of a path, an id, an
// alias or a title. Of several matches it takes the nearest.
func (g Graph) byName(from *catalog.Entry, target string) *catalog.Entry {
	if strings.HasPrefix(target, "/") {
		return g.fromTop(from, target)
	}
	if entry := g.beside(from, asFile(target)); entry != nil && !strings.Contains(target, "/") || strings.HasPrefix(target, ".") {
		return entry
	}
	if entry := g.at(path.Join(g.Layout.Pages, asFile(target))); entry != nil {
		return entry
	}
	suffix := "/" + okf.Fold(okf.Stem(target))
	named := g.Find(catalog.ByName, path.Base(okf.Stem(target)))
	if strings.Contains(target, "/") {
		named = slices.DeleteFunc(named, func(e *catalog.Entry) bool {
			return !strings.HasSuffix(okf.Fold(okf.Stem(e.Path)), suffix) && !strings.HasSuffix("/"+okf.Fold(okf.Stem(e.Source)), suffix)
		})
	}
	for _, index := range []*catalog.Index{catalog.ByID, catalog.ByAlias, catalog.ByTitle} {
		if len(named) == 0 {
			named = g.Find(index, target)
		}
	}
	return nearest(from, named)
}

// asFile keeps [[Notes]] from being taken for a folder's page.
func asFile(target string) string { return okf.Stem(target) + ".md" }

func nearest(from *catalog.Entry, entries []*catalog.Entry) (best *catalog.Entry) {
	bestDepth := -1
	for _, entry := range entries {
		depth := 0
		for i := 0; i < min(len(from.Path), len(entry.Path)) && from.Path[i] == entry.Path[i]; i++ {
			if from.Path[i] == '/' {
				depth++
			}
		}
		if depth > bestDepth {
			best, bestDepth = entry, depth
		}
	}
	return best
}
