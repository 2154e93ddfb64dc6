package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
)

// byTarget finds the nodes that may link to something.
var byTarget = &catalog.Index{Keys: func(entry *catalog.Entry, yield func(string)) {
	for link := range entry.Links {
		targetKeys(entry, link, yield)
	}
}}

// targetKeys yields the place that a relative link points at, and the ending
// of any other link.
func targetKeys(from *catalog.Entry, link catalog.Link, yield func(string)) {
	if link.Kind == catalog.MarkdownLink && !strings.HasPrefix(link.Target, "/") {
		for _, folder := range folders(from) {
			yield(okf.Stem(path.Join(folder, link.Target)))
		}
		return
	}
	if link.Kind != catalog.MarkdownLink {
		yield(link.Target)
	}
	if link.Kind == catalog.RelationLink {
		link.Target = relationTarget(link.Target)
		yield(link.Target)
	}
	target := path.Clean(link.Target)
	if yield(ending(okf.Stem(target))); target == "/" {
		// The top may be any folder above the node, and a page may be named after that.
		for _, folder := range folders(from) {
			for ; folder != path.Dir(folder); folder = path.Dir(folder) {
				yield(folder)
			}
		}
	}
}

// ending returns the last two names of a clean path, or the last if no name is before
// it. One would not do: thousands of a site's pages are called index.
func ending(name string) string {
	dir, last := path.Split(name)
	if folder := path.Base(dir); folder != "." && folder != ".." && folder != "/" {
		return folder + "/" + last
	}
	return path.Base(name)
}

// namesOf returns the folded keys of every link that could lead to a node.
func namesOf(node *catalog.Entry) map[string]bool {
	names := map[string]bool{}
	add := func(name string) { names[okf.Fold(name)] = true }
	for _, index := range []*catalog.Index{catalog.ByID, catalog.ByTitle, catalog.ByAlias} {
		index.Keys(node, add)
	}
	addPlace := func(place string) {
		if place != "" {
			add(place)
			add(ending(place))
			add(path.Base(place))
		}
	}
	catalog.ByFormerName.Keys(node, addPlace)
	catalog.ByPlace.Keys(node, func(place string) {
		if addPlace(place); isFolderPage(place) {
			addPlace(path.Dir(place))
			add("/")
		}
	})
	return names
}

// MayLinkTo returns, by path, the nodes with a link that has one of a node's names.
func (g Graph) MayLinkTo(node *catalog.Entry) (candidates []*catalog.Entry) {
	for name := range namesOf(node) {
		candidates = append(candidates, g.Find(byTarget, name)...)
	}
	return byPath(candidates)
}

// Backlinks returns the other nodes that link to a node, by path.
func (g Graph) Backlinks(to *catalog.Entry) []*catalog.Entry {
	names := namesOf(to)
	return slices.DeleteFunc(g.MayLinkTo(to), func(from *catalog.Entry) bool { return from.Path == to.Path || !g.linksTo(from, to, names) })
}

func (g Graph) linksTo(from, to *catalog.Entry, names map[string]bool) bool {
	for link := range from.Links {
		named := false
		if targetKeys(from, link, func(key string) { named = named || names[okf.Fold(key)] }); !named {
			continue
		}
		if found := g.Resolve(from, link); found != nil && found.Path == to.Path {
			return true
		}
	}
	return false
}

// byPath sorts entries and drops repeats.
func byPath(entries []*catalog.Entry) []*catalog.Entry {
	slices.SortFunc(entries, func(a, b *catalog.Entry) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(entries)
}

// Outlinks returns the other nodes that a node links to, by path.
func (g Graph) Outlinks(from *catalog.Entry) []*catalog.Entry {
	var found []*catalog.Entry
	for link := range from.Links {
		if to := g.Resolve(from, link); to != nil && to.Path != from.Path {
			found = append(found, to)
		}
	}
	return byPath(found)
}
